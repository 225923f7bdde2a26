import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Api } from "../api/http";
import { causeOf, problemOf, Refusal } from "../api/reply";
import { t } from "../i18n";
import type { RunDocument } from "../state/document";
import { textOfFile, typeOfFile } from "../state/file";
import { useSession } from "../state/session";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { UndoButtons, undoByKey } from "../ui/undo";
import { useWindowEvent } from "../ui/use-event";
import "./editor.css";
import { Form, type Vocabulary } from "./form";
import { save } from "./save";
import { Text } from "./text";
import { useSteady } from "./use-steady";

interface Schema {
  properties: { python: { examples: string[] }; costs: { propertyNames: { enum: string[] } } };
}

const vocabulary = signal<Vocabulary>({ versions: [], costs: [] });

function fetchVocabulary(api: Api): void {
  if (vocabulary.peek().versions.length > 0) return;
  api.request<Schema>("api/schema").then(
    ({ properties }) =>
      (vocabulary.value = { versions: properties.python.examples, costs: properties.costs.propertyNames.enum }),
    () => undefined, // The form works without suggestions.
  );
}

/** Shows a document as a form and as text, side by side. */
export function Editor({ document }: { document: RunDocument }) {
  const { api } = useSession();
  const element = useRef<HTMLDivElement>(null);
  useSteady(element);
  useEffect(() => fetchVocabulary(api), []);
  useWindowEvent("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    void save(document);
  });
  const onKeyDown = (event: KeyboardEvent) => {
    // What has been typed in a field, and not yet entered, is the browser's to undo.
    const field = event.target;
    if (field instanceof HTMLInputElement && field.type === "text" && field.value !== field.defaultValue) return;
    undoByKey(event, document.history);
  };
  return (
    <div ref={element} class="editor" onKeyDown={onKeyDown}>
      <Toolbar key={document.id} document={document} />
      <div class="editor-views">
        <Form document={document} vocabulary={vocabulary.value} />
        <Text document={document} />
      </div>
    </div>
  );
}

/** Rejects a file that could not be corrected here: one that is too large, is not text, or is of another type. */
async function textToEdit(api: Api, file: File): Promise<string> {
  await api.parse(file).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.problem.line)) throw error;
  });
  return textOfFile(file);
}

function Toolbar({ document }: { document: RunDocument }) {
  const session = useSession();
  const unopened = useSignal<string>();
  const open = async (file: File) => {
    unopened.value = undefined;
    try {
      if ((await typeOfFile(session.api, file)) !== "experiment") await session.openFile(file);
      else document.load(file.name, await textToEdit(session.api, file));
    } catch (error) {
      unopened.value = t.editor.unopened(file.name, causeOf(problemOf(error)));
    }
  };
  const [problem, delay] = [document.problem.value, document.delay.value];
  return (
    <>
      <div class="editor-toolbar">
        <UndoButtons history={document.history} />
        <FileButton class="quiet" label={t.editor.open} onFile={(file) => void open(file)} />
        <button type="button" class="button quiet" onClick={() => void save(document)}>
          <Icon name="download" />
          {t.editor.save}
        </button>
        <span class="editor-name muted small">{document.now.value.name}</span>
        <span class="editor-status small" role="status" aria-busy={document.checking.value && !delay}>
          {delay ? (
            <span class="badge warn">{delay.code === "busy" ? t.editor.busy : t.editor.offline}</span>
          ) : problem ? (
            <span class="badge bad">
              {t.editor.faulty} <span class="spoken">{causeOf(problem)}</span>
            </span>
          ) : (
            <span class="muted">{t.editor.hint}</span>
          )}
        </span>
        {problem && (
          <button type="button" class="button" onClick={() => document.revert()}>
            {t.editor.revert}
          </button>
        )}
      </div>
      {unopened.value && (
        <p class="notice bad" role="alert">
          {unopened.value}
        </p>
      )}
    </>
  );
}
