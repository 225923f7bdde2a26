import "./menu.css";
import { useSignal } from "@preact/signals";
import { describe, ownProblem, problemOf, Refusal } from "../api/reply";
import type { Language } from "../i18n";
import { useSession } from "../state/session";
import type { Axis, Theme, Timeline } from "../timeline";
import { Field } from "../ui/field";
import { saveFile } from "../ui/save";
import { t } from "./strings";

interface Props {
  runUrl: string;
  axis: Axis;
  timeline: Timeline;
  language: Language;
  theme: Theme;
  title?: string;
  caption?: string;
}

const choices = [
  { format: "html", name: "HTML", extension: "html" },
  { format: "svg", name: "SVG", extension: "svg" },
  { format: "png", name: "PNG", extension: "png" },
  { format: "chrome", name: "Perfetto", extension: "json" },
  { format: "csv", name: "CSV", extension: "csv" },
  { format: "python", name: "Python", extension: "py" },
] as const;

/** Draws the slide at twice its size, unless it is so tall that a canvas could not hold that. */
async function rasterise(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = Math.min(2, 16_000 / image.height);
    const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } catch {
    throw new Refusal(ownProblem("this browser cannot draw it; save the SVG", "此浏览器无法绘制，请改存为 SVG"));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Saves the run in any format. A file is saved only once all of it has arrived. */
export function ExportMenu({ runUrl, axis, timeline, language, theme, ...words }: Props) {
  const { download } = useSession().api;
  const title = useSignal(words.title ?? "");
  const caption = useSignal(words.caption ?? "");
  const onlyView = useSignal(false);
  const busy = useSignal(false);
  const outcome = useSignal<{ saved: string } | { error: string } | null>(null);

  const address = (format: string) => {
    const query = new URLSearchParams({ language, theme, title: title.value, caption: caption.value });
    if (timeline.opened.value.length > 0) query.set("opened", timeline.opened.value.join());
    if (onlyView.value || (format !== "chrome" && format !== "csv")) {
      query.set("from_ns", String(Math.max(Math.floor(axis.range.value.start), 0)));
      query.set("to_ns", String(Math.ceil(axis.range.value.end)));
    }
    return `${runUrl}/export/${format}?${query.toString()}`;
  };
  const save = async ({ format, extension }: (typeof choices)[number]) => {
    if (busy.value) return;
    busy.value = true;
    outcome.value = null;
    try {
      const file = await (format === "png" ? rasterise(await download(address("svg"))) : download(address(format)));
      // A program named after a lesson, such as asyncio.py, would hide the module that it imports.
      const name = `${["gilscope", ...(title.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])].join("-").slice(0, 60)}.${extension}`;
      saveFile(name, file);
      outcome.value = { saved: name };
    } catch (error) {
      outcome.value = { error: describe(problemOf(error)) };
    }
    busy.value = false;
  };

  const result = outcome.value;
  return (
    <div class="export-menu" aria-busy={busy.value}>
      <div class="export-words">
        {(
          [
            [t.title, title],
            [t.caption, caption],
          ] as const
        ).map(([label, text]) => (
          <Field key={label} label={label}>
            <input
              class="input"
              aria-label={label}
              maxLength={300}
              value={text.value}
              onInput={(event) => (text.value = event.currentTarget.value)}
            />
          </Field>
        ))}
      </div>
      <div class="export-choices">
        {choices.map((choice) => (
          <button
            key={choice.format}
            type="button"
            class="button export-choice"
            aria-disabled={busy.value}
            onClick={() => void save(choice)}
          >
            <b>{choice.name}</b>
            <span class="muted small">{t[choice.format]}</span>
          </button>
        ))}
      </div>
      <label class="row small">
        <input
          type="checkbox"
          checked={onlyView.value}
          onChange={(event) => (onlyView.value = event.currentTarget.checked)}
        />
        {t.onlyView}
      </label>
      <p class="muted small" role="status">
        {busy.value ? t.working : result && "saved" in result && t.saved(result.saved)}
      </p>
      {result && "error" in result && (
        <p class="notice bad" role="alert">
          {t.failed} {result.error}
        </p>
      )}
    </div>
  );
}
