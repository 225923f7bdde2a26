import { useId } from "preact/hooks";
import { causeOf } from "../api/reply";
import { t } from "../i18n";
import type { RunDocument } from "../state/document";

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
export function Text({ document }: { document: RunDocument }) {
  const id = useId();
  const { text, behind } = document.now.value;
  // Until the server has written the form's last change into the text, an edit here would overwrite that change.
  const isBehind = behind === "text";
  const problem = document.problem.value;
  const lines = text.split(/\r\n?|\n/);
  // A program's lines count from its own start.
  const offset = problem?.in_program ? lines.findIndex((line) => line.startsWith("program:")) + 1 : 0;
  const faultyLine = problem && Math.min((problem.line ?? 1) + offset, lines.length);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    if (event.key !== "Enter" || event.isComposing || isBehind) return;
    event.preventDefault();
    breakLine(event.currentTarget);
    document.type(event.currentTarget.value);
  };
  return (
    <div class="editor-text" data-stale={isBehind && (!!document.delay.value || !document.checking.value)}>
      <div class="editor-scroll">
        <div class="editor-page">
          <div class="editor-lines" aria-hidden="true">
            {lines.map((line, index) =>
              index + 1 === faultyLine ? (
                <div key={index} class="faulty">
                  <Marked line={line} column={offset ? 0 : (problem?.column ?? 0)} />
                </div>
              ) : (
                <div key={index}>{line}</div>
              ),
            )}
          </div>
          <textarea
            aria-label={t.editor.yaml}
            aria-invalid={problem !== undefined}
            aria-describedby={problem && id}
            value={text}
            readOnly={isBehind}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => document.type(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </div>
      </div>
      {problem && (
        <p id={id} class="notice bad editor-fault">
          {problem.line && <b>{t.editor.line(problem.line + offset)}</b>}
          {causeOf(problem)}
        </p>
      )}
    </div>
  );
}
