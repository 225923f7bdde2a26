import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { CodeEditor } from "./code-editor";
import { PlainText } from "./listing";

interface Props {
  text: string;
  readOnly: boolean;
  onText: (text: string) => void;
}

/**
 * A program that can be edited. It starts as an unseen text area over plain text. The first edit fetches CodeMirror,
 * which takes over with the same caret, so no key is lost meanwhile, nor if that download fails.
 */
export function CodeText({ text, readOnly, onText }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const editor = useSignal<CodeEditor>();
  const latest = useRef({ onText, composing: false });
  latest.current.onText = onText;

  const startEditor = async () => {
    const module = await import("./code-editor").catch(() => undefined);
    const plain = area.current;
    if (!module || !plain || !host.current || editor.value || latest.current.composing) return;
    const next = new module.CodeEditor(host.current, plain.value, (typed) => latest.current.onText(typed));
    if (document.activeElement === plain) next.focus(plain.selectionStart, plain.selectionEnd);
    editor.value = next;
  };
  useLayoutEffect(
    () => editor.value?.update({ text, readOnly, label: t.program.code }),
    [editor.value, text, readOnly, t.program],
  );
  useLayoutEffect(() => () => editor.peek()?.destroy(), []);

  return (
    <>
      {!editor.value && <PlainText text={text} hidden />}
      {!editor.value && (
        <textarea
          ref={area}
          class="listing-code"
          aria-label={t.program.code}
          value={text}
          readOnly={readOnly}
          wrap="off"
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.isComposing && !readOnly) breakLine(event);
          }}
          onInput={(event) => {
            latest.current.composing = event.isComposing;
            onText(event.currentTarget.value);
            void startEditor();
          }}
          // The listing scrolls, and this must stay over its text.
          onScroll={(event) => event.currentTarget.scrollTo(0, 0)}
        />
      )}
      <div key="editor" ref={host} />
    </>
  );
}

/** The first edit is often a new line, which must be indented as the editor would. */
function breakLine(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  const area = event.currentTarget;
  const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
  const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
  const deeper = !line.trimEnd().endsWith(":") ? "" : /^\t/m.test(area.value) ? "\t" : "    ";
  event.preventDefault();
  area.setRangeText(`\n${indent}${deeper}`, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new InputEvent("input", { bubbles: true }));
}
