import "./menu.css";
import { useSignal } from "@preact/signals";
import { describe, ownProblem, problemOf, Refusal } from "../api/reply";
import { trackLetter } from "../tracks/letter";
import { trackNames } from "../tracks/names";
import { language, localized, t } from "../i18n";
import { priorLoadNote } from "../tracks/notes";
import { useSession } from "../state/session";
import { Field } from "../ui/field";
import { saveFile } from "../save";
import { Select } from "../ui/select";
import { lessonAsTaught } from "./lesson";
import { png } from "./raster";

/** A picture shows the view, and every run of a comparison. The other formats hold one run. */
const choices = [
  { format: "lesson", name: "", extension: "html", picture: true },
  { format: "html", name: "HTML", extension: "html", picture: true },
  { format: "svg", name: "SVG", extension: "svg", picture: true },
  { format: "png", name: "PNG", extension: "png", picture: true },
  { format: "gif", name: "GIF", extension: "gif", picture: true },
  { format: "chrome", name: "Perfetto", extension: "json", picture: false },
  { format: "csv", name: "CSV", extension: "csv", picture: false },
  { format: "python", name: "Python", extension: "py", picture: false },
] as const;
type Choice = (typeof choices)[number];

/** The browser draws these from the SVG. */
const drawers: Partial<Record<Choice["format"], (svg: Blob) => Promise<Blob>>> = {
  png,
  gif: async (svg) => (await import("./gif")).gif(svg),
};

/** Without the prefix, a program named after a lesson, such as asyncio.py, would hide a module that it imports. */
function fileStem(title: string): string {
  return ["gilscope", ...(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])].join("-").slice(0, 60);
}

/** Saves what is shown in any format. A file is saved only once all of it has arrived. */
export function ExportMenu(words: { title: string; caption: string }) {
  const session = useSession();
  const { axis, api } = session;
  const tracks = session.tracks.value;
  const names = trackNames(session);
  const compared = tracks.length > 1;
  const chosen = tracks.indexOf(session.track.value);
  const lesson = session.hidesLesson.value ? undefined : session.lesson.value;
  const title = useSignal(words.title);
  const caption = useSignal(words.caption.replaceAll("`", ""));
  const onlyView = useSignal(false);
  const busy = useSignal(false);
  const outcome = useSignal<{ saved: string } | { error: string } | null>(null);

  const download = ({ format, picture }: Choice) => {
    if (format === "lesson" && lesson) {
      return api.download(
        `api/export/lesson?language=${language.value}`,
        JSON.stringify(lessonAsTaught(lesson, session)),
      );
    }
    const program = session.program.ran.value;
    if (format === "python" && program !== undefined) return new Blob([program], { type: "text/x-python" });
    const held = picture ? tracks : [session.track.value];
    const theme = session.preferences.theme.value;
    const query = new URLSearchParams({ language: language.value, theme, title: title.value, caption: caption.value });
    const runs = held.flatMap(({ run }) => run.value ?? []);
    const [first, ...others] = runs;
    if (!first || runs.length < held.length) throw new Refusal(ownProblem((say) => say.noResult));
    for (const { id } of others) query.append("with", id);
    if (picture && compared) for (const name of names) query.append("name", name);
    for (const track of held) query.append("note", priorLoadNote(track) ?? "");
    if (session.opened.value.length > 0) query.set("opened", session.opened.value.join());
    const show = session.beat.value?.show;
    if (picture && show) query.set("show", JSON.stringify(show));
    if (picture || onlyView.value) {
      query.set("from_ns", String(Math.max(Math.floor(axis.range.value.start), 0)));
      query.set("to_ns", String(Math.ceil(axis.range.value.end)));
    }
    return api.download(`${first.url}/export/${drawers[format] ? "svg" : format}?${query.toString()}`);
  };
  const save = async (choice: Choice) => {
    if (busy.value) return;
    busy.value = true;
    outcome.value = null;
    try {
      const sent = await download(choice);
      const file = (await drawers[choice.format]?.(sent)) ?? sent;
      const about =
        choice.format === "lesson" && lesson ? `${t.exports.lessonName} ${localized(lesson.title)}` : title.value;
      const stem = fileStem(about) + (compared && !choice.picture ? `-${trackLetter(chosen)}` : "");
      const name = `${stem}.${choice.extension}`;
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
            [t.exports.title, title],
            [t.exports.caption, caption],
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
        {choices
          .filter(({ format }) => format !== "lesson" || lesson)
          .map((choice) => (
            <button
              key={choice.format}
              type="button"
              class="button export-choice"
              aria-disabled={busy.value}
              onClick={() => void save(choice)}
            >
              <b>{choice.name || t.exports.lessonName}</b>
              <span class="muted small">{t.exports[choice.format]}</span>
              {compared && choice.format !== "lesson" && (
                <span class="badge">
                  {choice.picture
                    ? t.exports.allRuns(tracks.map((_, i) => trackLetter(i)).join(", "))
                    : t.exports.oneRun(trackLetter(chosen))}
                </span>
              )}
            </button>
          ))}
      </div>
      {compared && (
        <Field label={t.exports.whichRun}>
          <Select
            label={t.exports.whichRun}
            options={names.map((name, i) => ({ value: String(i), label: `${trackLetter(i)} · ${name}` }))}
            value={String(chosen)}
            onChange={(i) => (session.chosen.value = tracks[Number(i)] ?? session.main)}
          />
        </Field>
      )}
      <label class="row small">
        <input
          type="checkbox"
          checked={onlyView.value}
          onChange={(event) => (onlyView.value = event.currentTarget.checked)}
        />
        {t.exports.onlyView}
      </label>
      <p class="muted small" role="status">
        {busy.value ? t.exports.working : result && "saved" in result && t.exports.saved(result.saved)}
      </p>
      {result && "error" in result && (
        <p class="notice bad" role="alert">
          {t.exports.failed} {result.error}
        </p>
      )}
    </div>
  );
}
