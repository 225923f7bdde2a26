import { signal, useSignal, type Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { causeOf, problemOf } from "../api/reply";
import { useSession, type Session } from "../state/session";
import { FileButton } from "../ui/file-button";
import { Icon, IconButton } from "../ui/icon";
import { saveFile } from "../ui/save";
import type { Experiment } from "../wire";
import { Draft } from "./draft";
import "./editor.css";
import { Form, type Vocabulary } from "./form";
import { t } from "./strings";
import { Text } from "./text";

interface Props {
  experiment: Experiment;
  /** Gets each sound experiment that an edit makes. */
  onChange: (experiment: Experiment) => void;
}

interface Schema {
  properties: { python: { examples: string[] }; costs: { propertyNames: { enum: string[] } } };
}

/** A session's draft outlives the component, so that a look at another tab loses neither text nor undo. */
const desks = new WeakMap<Session, { draft: Draft; vocabulary: Signal<Vocabulary> }>();

function deskOf(session: Session) {
  const known = desks.get(session);
  if (known) return known;
  const { api } = session;
  const draft = new Draft({
    parse: api.parse,
    write: (experiment, earlier) => api.request("api/yaml", JSON.stringify({ experiment, earlier })),
  });
  const desk = { draft, vocabulary: signal<Vocabulary>({ versions: [], costs: [] }) };
  api.request<Schema>("api/schema").then(
    ({ properties }) =>
      (desk.vocabulary.value = { versions: properties.python.examples, costs: properties.costs.propertyNames.enum }),
    () => undefined, // The form works without suggestions.
  );
  desks.set(session, desk);
  return desk;
}

/** Edits an experiment as a form and as YAML, side by side. */
export function Editor({ experiment, onChange }: Props) {
  const { draft, vocabulary } = deskOf(useSession());
  draft.onChange = onChange;
  useLayoutEffect(() => draft.follow(experiment), [draft, experiment]);

  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y", "s"].includes(key)) return;
    // What has been typed in a field, and not yet entered, is the browser's to undo.
    const field = event.target;
    if (key !== "s" && field instanceof HTMLInputElement && field.type === "text" && field.value !== field.defaultValue)
      return;
    event.preventDefault();
    if (key === "s") save(draft);
    else if (key === "y" || event.shiftKey) draft.redo();
    else draft.undo();
  };
  return (
    <div class="editor" onKeyDown={onKeyDown}>
      <Toolbar draft={draft} />
      <div class="editor-views">
        <Form draft={draft} vocabulary={vocabulary.value} />
        <Text draft={draft} />
      </div>
    </div>
  );
}

function save(draft: Draft): void {
  saveFile(draft.fileName, new Blob([draft.now.value.text], { type: "application/yaml" }));
}

function Toolbar({ draft }: { draft: Draft }) {
  const unopened = useSignal<string>();
  const open = (file: File) => {
    unopened.value = undefined;
    draft.open(file).catch((error: unknown) => {
      unopened.value = t.unopened(file.name, causeOf(problemOf(error)));
    });
  };
  const problem = draft.problem.value;
  return (
    <>
      <div class="editor-toolbar">
        <IconButton icon="undo" label={t.undo} disabled={!draft.canUndo.value} onClick={() => draft.undo()} />
        <IconButton icon="redo" label={t.redo} disabled={!draft.canRedo.value} onClick={() => draft.redo()} />
        <FileButton class="quiet" label={t.open} accept=".yaml,.yml,.json,.txt" onFile={open} />
        <button type="button" class="button quiet" onClick={() => save(draft)}>
          <Icon name="download" />
          {t.save}
        </button>
        <span class="editor-status small" role="status" aria-busy={draft.checking.value && !draft.offline.value}>
          {draft.offline.value ? (
            <span class="badge warn">{t.offline}</span>
          ) : problem ? (
            <span class="badge bad">
              {t.faulty} <span class="spoken">{causeOf(problem)}</span>
            </span>
          ) : (
            <span class="muted">{t.hint}</span>
          )}
        </span>
        {problem && (
          <button type="button" class="button" onClick={() => draft.revert()}>
            {t.revert}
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
