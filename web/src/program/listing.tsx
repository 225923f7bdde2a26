// A program's lines, with their numbers and all that is marked on them. Lines have one height and never wrap,
// so the marks need know nothing of the text, which may be plain or an editor's.
import "./listing.css";
import type { ComponentChildren, Ref } from "preact";
import { useMemo } from "preact/hooks";
import { shortName } from "../format";
import { t } from "../i18n";
import { PythonText } from "../ui/python-text";
import type { ThreadLine } from "../wire";
import type { Annotation } from "./annotations";
import { markersByLine, type MarkerGroup } from "./markers";
import { statusOf } from "../state/thread-status";
import { ThreadMark, toneStyle } from "./thread-mark";

const marksInGutter = 3;

interface Props {
  text: string;
  threads: readonly ThreadLine[];
  /** True if the run has too many threads for all to be listed. */
  partial?: boolean;
  tones: readonly number[] | undefined;
  annotations: readonly Annotation[];
  selected?: number;
  followed?: number;
  /** A line that lights up for a moment, again whenever this is another object. */
  flash?: { line?: number };
  scroller?: Ref<HTMLDivElement>;
  /** Gets the line of a click, and whether that was on its number. */
  onLine?: (line: number, onNumber: boolean) => void;
  /** The text itself. */
  children: ComponentChildren;
}

export function Listing(props: Props) {
  const { text, threads, partial, tones, annotations, selected, followed, flash, scroller, onLine, children } = props;
  const lines = useMemo(() => text.split("\n"), [text]);
  const numbers = useMemo(() => lines.map((_, index) => index + 1).join("\n"), [lines.length]);
  const markers = markersByLine(threads, followed);
  const marked = new Set([...markers.keys(), ...annotations.map(({ line }) => line), selected ?? 0]);
  const onClick = ({ currentTarget, target, clientY }: MouseEvent & { currentTarget: HTMLElement }) => {
    const { top, height } = currentTarget.getBoundingClientRect();
    const line = Math.floor(((clientY - top) / height) * lines.length) + 1;
    onLine?.(
      Math.min(Math.max(line, 1), lines.length),
      target instanceof Element && !!target.closest(".listing-gutter"),
    );
  };
  return (
    <div ref={scroller} class="listing" style={{ "--digits": Math.max(String(lines.length).length, 2) }}>
      <div class="listing-page" style={{ "--lines": lines.length }} onClick={onClick}>
        <div class="listing-gutter" aria-hidden="true">
          <pre>{numbers}</pre>
          <GutterMarks markers={markers} tones={tones} />
        </div>
        <div class="listing-text">
          {[...marked].map(
            (line) =>
              line > 0 &&
              line <= lines.length && (
                <Row
                  key={line}
                  line={line}
                  text={lines[line - 1] ?? ""}
                  groups={markers.get(line) ?? []}
                  annotations={annotations.filter((annotation) => annotation.line === line)}
                  {...{ tones, followed, partial }}
                  selected={line === selected}
                />
              ),
          )}
          {flash?.line && <div key={flash} class="listing-row listing-flash" style={{ "--line": flash.line }} />}
          {children}
        </div>
      </div>
    </div>
  );
}

/** Each thread keeps its element, in a fixed order, so that it glides from line to line. */
function GutterMarks({ markers, tones }: Pick<Props, "tones"> & { markers: Map<number, MarkerGroup[]> }) {
  return [...markers.values()]
    .flatMap((groups) => [...groups.flatMap(({ threads }) => threads).entries()].slice(0, marksInGutter))
    .sort(([, a], [, b]) => a.thread - b.thread)
    .map(([place, thread]) => (
      <span
        key={thread.thread}
        class="listing-mark"
        title={`${thread.name} ${t.threadStatus[statusOf(thread)]}`}
        style={{ ...toneStyle(tones, thread.thread), "--line": thread.line, "--place": place }}
      >
        <ThreadMark status={statusOf(thread)} />
      </span>
    ));
}

interface RowProps extends Pick<Props, "tones" | "annotations" | "followed" | "text" | "partial"> {
  line: number;
  groups: MarkerGroup[];
  selected: boolean;
}

/** The shade of a line, and its labels. An unseen copy of its text keeps them clear of the code. */
function Row({ line, text, groups, annotations, tones, followed, selected, partial }: RowProps) {
  const count = partial ? t.program.threadsOrMore : t.controls.threads;
  const [first] = groups;
  return (
    <div
      class="listing-row"
      style={{ ...(first && toneStyle(tones, first.threads[0].thread)), "--line": line }}
      data-line={line}
      data-status={first?.status}
      data-annotation={annotations[0]?.kind}
      data-selected={selected}
      data-followed={groups.some(({ threads }) => threads[0].thread === followed)}
    >
      <span class="listing-copy" data-text={text.trimEnd()} />
      {annotations.map(({ kind, text }) => (
        <span key={text} class="listing-label" data-kind={kind}>
          {text}
        </span>
      ))}
      {groups.map(({ status, threads: [{ thread, name }, ...others] }) => (
        <span key={status} class="listing-label" data-status={status} style={toneStyle(tones, thread)}>
          <b>{others.length > 0 ? count(others.length + 1) : shortName(name)}</b>{" "}
          <span>{(others.length > 0 ? t.threadsStatus : t.threadStatus)[status]}</span>
        </span>
      ))}
    </div>
  );
}

/** The text of a listing that is not being edited. Under a text area it is `hidden` from screen readers. */
export function PlainText({ text, hidden }: { text: string; hidden?: boolean }) {
  return useMemo(
    () => (
      <pre
        class="listing-code"
        {...(hidden ? { "aria-hidden": true } : { tabIndex: 0, role: "group", "aria-label": t.program.code })}
      >
        <PythonText code={text} />
      </pre>
    ),
    [text, hidden, t.program],
  );
}

/** Scrolls a listing, and nothing around it, so that a line is in view with a little room. */
export function revealLine(scroller: HTMLElement | null, line: number | undefined): void {
  if (!scroller || !line) return;
  const height = parseFloat(getComputedStyle(scroller).lineHeight);
  const top = (line - 1) * height;
  const inView = top >= scroller.scrollTop && top + 2 * height <= scroller.scrollTop + scroller.clientHeight;
  if (!inView) scroller.scrollTo({ top: top - scroller.clientHeight / 3 });
}
