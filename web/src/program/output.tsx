import { useComputed, useSignal, type ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { count, duration, shortName } from "../format";
import { t } from "../i18n";
import type { Layout, Output } from "../wire";
import { outputLines } from "./output-lines";
import { Pane } from "./pane";
import { ThreadMark, toneStyle } from "./thread-mark";

/** So many lines are drawn on either side of the playhead. */
const linesAround = 100;

interface Props {
  layout: Layout | null | undefined;
  playhead: ReadonlySignal<number | null>;
  /** Leaves out what is yet to be written, which would tell a class the ending. */
  hideLater?: boolean;
  /** Tells it from other runs' output on the same page. */
  letter?: string;
  onLine: (line: Output) => void;
}

/** What the program has written so far, each line with its thread, and then in grey what it will write. */
export function OutputPane({ layout, playhead, hideLater, letter, onLine }: Props) {
  const output = layout?.meta.console?.output;
  const lines = useSignal<Output[]>([]);
  lines.value = useMemo(() => outputLines(output ?? []), [output]);
  const written = useComputed(() => lines.value.findLastIndex(({ at_ns }) => at_ns <= (playhead.value ?? 0)) + 1).value;
  const all = hideLater ? written : lines.value.length;
  const [from, to] = [Math.max(written - linesAround, 0), Math.min(written + linesAround, all)];

  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [pane, last] = [body.current, body.current?.querySelector<HTMLElement>("[aria-current]")];
    if (!pane) return;
    const [top, bottom] = last ? [last.offsetTop, last.offsetTop + last.offsetHeight] : [0, 0];
    if (top < pane.scrollTop || bottom > pane.scrollTop + pane.clientHeight)
      pane.scrollTop = bottom - pane.clientHeight * 0.8;
  }, [written, output]);

  return (
    <Pane title={letter ? `${t.program.output} · ${letter}` : t.program.output} body={body}>
      {from > 0 && <p class="muted">{t.program.earlierLines(count(from))}</p>}
      <ol class="output">
        {lines.value.slice(from, to).map((line, offset) => {
          const [index, name] = [from + offset, layout?.meta.threads[line.thread]?.name ?? ""];
          return (
            <li
              key={index}
              class={index < written ? "written" : "later"}
              aria-current={index === written - 1 || undefined}
            >
              <button
                type="button"
                class={line.traceback ? "traceback" : undefined}
                title={t.program.writtenAt(name, duration(line.at_ns))}
                style={toneStyle(layout?.tones, line.thread)}
                onClick={() => onLine(line)}
              >
                <ThreadMark />
                <samp>{line.text.replace(/\n$/, "")}</samp>
                {(offset === 0 || lines.value[index - 1]?.thread !== line.thread) && <small>{shortName(name)}</small>}
              </button>
            </li>
          );
        })}
      </ol>
      {to < all && <p class="muted">{t.program.laterLines(count(all - to))}</p>}
      {layout && all === 0 && (
        <p class="muted">
          {lines.value.length > 0 || !layout.done || hideLater === true ? t.program.noOutputYet : t.program.noOutput}
        </p>
      )}
    </Pane>
  );
}
