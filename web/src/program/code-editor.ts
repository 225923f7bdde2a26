// CodeMirror, for a program that is being edited. Undo is the document's, so this keeps no history.
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorSelection, EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The classes of PythonText, so that no colour changes as the editor takes over. */
const colours = HighlightStyle.define([
  { tag: tags.comment, class: "py-comment" },
  { tag: [tags.string, tags.escape], class: "py-string" },
  { tag: tags.keyword, class: "py-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "py-literal" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "py-name" },
]);

const fromOutside = Annotation.define<true>();

export interface Settings {
  text: string;
  label: string;
  readOnly: boolean;
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly settings = new Compartment();

  constructor(parent: HTMLElement, text: string, onText: (text: string) => void) {
    const extensions = [
      pythonLanguage,
      syntaxHighlighting(colours),
      indentUnit.of(/^\t/m.test(text) ? "\t" : "    "),
      indentOnInput(),
      bracketMatching(),
      // Esc leaves the editor, so Tab is free to indent.
      keymap.of([
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap.filter(({ key }) => key !== "Escape"),
      ]),
      // The caret keeps clear of the line numbers, and of an error that may appear below.
      EditorView.scrollMargins.of((view) => ({
        left: 12 * view.defaultCharacterWidth,
        bottom: 1.7 * view.defaultLineHeight,
      })),
      this.settings.of([]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) onText(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  /** Takes a text from elsewhere, as after undo, and puts the caret at the end of what differs. */
  update({ text, label, readOnly }: Settings): void {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    const old = this.view.state.doc.toString();
    if (old !== text) {
      const shorter = Math.min(old.length, text.length);
      let [from, kept] = [0, 0];
      while (from < shorter && old[from] === text[from]) from++;
      while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
      this.view.dispatch({
        changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
        selection: { anchor: text.length - kept },
        scrollIntoView: this.view.hasFocus,
        annotations: fromOutside.of(true),
      });
    }
    if (readOnly !== this.view.state.readOnly || label !== this.view.contentDOM.ariaLabel) {
      this.view.dispatch({ effects: this.settings.reconfigure([attributes, EditorState.readOnly.of(readOnly)]) });
    }
  }

  focus(from: number, to: number): void {
    this.view.focus();
    this.view.dispatch({ selection: EditorSelection.single(from, to), scrollIntoView: true });
  }

  destroy(): void {
    this.view.destroy();
  }
}
