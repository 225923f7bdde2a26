import { useId } from "preact/hooks";
import { causeOf } from "../api/reply";
import type { Draft } from "./draft";
import { t } from "./strings";

/** Enter keeps the indentation, and deepens it under a key that has no value yet. Tab is left to move the focus. */
function breakLine(area: HTMLTextAreaElement): void {
  const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
  const depth = (/^ *(?:- +)?/.exec(line)?.[0].length ?? 0) + (line.trimEnd().endsWith(":") ? 2 : 0);
  area.setRangeText(`\n${" ".repeat(depth)}`, area.selectionStart, area.selectionEnd, "end");
}

function Marked({ line, column }: { line: string; column: number }) {
  const characters = Array.from(line);
  const start = column ? column - 1 : line.length - line.trimStart().length;
  return (
    <>
      {characters.slice(0, start).join("")}
      <mark>{characters.slice(start).join("")}</mark>
    </>
  );
}

/** The YAML: a plain text area, over a copy of its text that carries the line numbers and the fault. */
export function Text({ draft }: { draft: Draft }) {
  const id = useId();
  const { text, source } = draft.now.value;
  const problem = source === "text" ? draft.problem.value : undefined;
  // The server has yet to write the first text, which would land among what was typed.
  const isUnwritten = source === "form" && !text && draft.checking.value;
  const lines = text.split(/\r\n?|\n/);
  const faultyLine = problem && Math.min(problem.line ?? 1, lines.length);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    if (event.key !== "Enter" || event.isComposing || isUnwritten) return;
    event.preventDefault();
    breakLine(event.currentTarget);
    draft.type(event.currentTarget.value);
  };
  return (
    <div class="editor-text" data-stale={source === "form" && draft.problem.value !== undefined}>
      <div class="editor-scroll">
        <div class="editor-page">
          <div class="editor-lines" aria-hidden="true">
            {lines.map((line, index) =>
              index + 1 === faultyLine ? (
                <div key={index} class="faulty">
                  <Marked line={line} column={problem?.column ?? 0} />
                </div>
              ) : (
                <div key={index}>{line}</div>
              ),
            )}
          </div>
          <textarea
            aria-label={t.yaml}
            aria-invalid={problem !== undefined}
            aria-describedby={problem && id}
            value={text}
            readOnly={isUnwritten}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => draft.type(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </div>
      </div>
      {problem && (
        <p id={id} class="notice bad editor-fault">
          {problem.line && <b>{t.line(problem.line)}</b>}
          {causeOf(problem)}
        </p>
      )}
    </div>
  );
}
