import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { RunDocument } from "../state/document";
import { useSession } from "../state/session";
import { ChosenLetter } from "../tracks/origin";
import { IconButton } from "../ui/icon";
import { UndoButtons, undoByKey } from "../ui/undo";
import { annotationsOf, type Annotation } from "./annotations";
import { CodeText } from "./code-text";
import { Instructions, LineBar } from "./line-bar";
import { Listing, PlainText, revealLine } from "./listing";
import { Outcome } from "./outcome";
import { PanelButtons } from "./panel";

/** The chosen track's program, with each thread on its line. */
export function CodePanel({ document, editable }: { document: RunDocument; editable: boolean }) {
  const { program, challenge, place } = useSession();
  const panel = useRef<HTMLElement>(null);
  // On a touch screen a tap selects a line, and brings up the keyboard only once Edit is pressed.
  const typing = useSignal(false);
  const onKeyDown = (event: KeyboardEvent) => {
    if (editable) undoByKey(event, document.history);
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      event.preventDefault();
      event.stopPropagation();
      program.save();
    }
    if (event.key === "Escape" && event.target !== panel.current) {
      event.preventDefault();
      panel.current?.focus();
    }
  };
  const edit = () => {
    typing.value = !typing.value;
    panel.current?.querySelector<HTMLElement>("textarea, .cm-content")?.[typing.value ? "focus" : "blur"]();
  };
  return (
    <section
      ref={panel}
      class="code-panel"
      aria-label={t.program.program}
      tabIndex={-1}
      data-typing={typing.value}
      onKeyDown={onKeyDown}
    >
      <div class="code-head">
        <h2 class="eyebrow">
          <ChosenLetter /> {t.program.program}
        </h2>
        {editable && <span class="code-hint small muted">{t.program.editHint}</span>}
        <span class="code-tools">
          {editable && (
            <button type="button" class="button quiet code-edit" aria-pressed={typing.value} onClick={edit}>
              {t.program.edit}
            </button>
          )}
          {editable ? (
            <UndoButtons history={document.history} />
          ) : (
            <IconButton icon="download" label={t.program.download} onClick={() => program.save()} />
          )}
        </span>
      </div>
      <Code document={document} editable={editable} />
      <Outcome document={document} editable={editable} />
      {place.value.panel === "scheduler" ? <Instructions /> : <LineBar />}
      {editable && !challenge.value && <PanelButtons />}
    </section>
  );
}

function Code({ document, editable }: { document: RunDocument; editable: boolean }) {
  const { program, track, player } = useSession();
  const scroller = useRef<HTMLDivElement>(null);
  const [text, problem, inStep, target] = [
    program.text.value,
    program.problem.value,
    program.inStep.value,
    program.target.value,
  ];
  const [layout, findings] = [track.value.tiles.value?.layout.value, track.value.findings.value];
  const threads = inStep ? program.threads.value : [];
  const ofRun = useMemo(() => annotationsOf(layout?.meta, findings), [layout?.meta, findings, t.program]);
  const faults: Annotation[] = problem?.line
    ? [{ line: problem.line, kind: "error", text: problem.call ? t.program.unknown : t.program.error }]
    : [];

  const followed = program.current.value;
  useEffect(() => {
    // The code stays still under a caret, and under a pointer that reads it as the run plays.
    const inUse = scroller.current?.matches(player.playing.value ? ":hover, :focus-within" : ":focus-within");
    if (!inUse) revealLine(scroller.current, followed?.line);
  }, [followed?.line, target]);
  useEffect(() => revealLine(scroller.current, target?.line), [target]);
  useEffect(() => {
    if (problem?.line && !scroller.current?.matches(":focus-within")) revealLine(scroller.current, problem.line);
  }, [problem?.line]);
  useEffect(() => revealLine(scroller.current, program.line.value), [program.line.value]);

  return (
    <Listing
      text={text}
      threads={threads}
      partial={
        inStep &&
        !program.scheduled.value &&
        (program.replayOf().lines.value.answer?.thread_count ?? 0) > threads.length
      }
      tones={layout?.tones}
      annotations={inStep ? ofRun : faults}
      selected={program.line.value}
      followed={program.thread.value}
      flash={target}
      scroller={scroller}
      onLine={(line, onNumber) => program.select(onNumber && line === program.line.value ? undefined : line)}
    >
      {editable ? (
        <CodeText
          text={text}
          readOnly={document.now.value.behind === "outline"}
          onText={(typed) => program.type(typed)}
        />
      ) : (
        <PlainText text={text} />
      )}
    </Listing>
  );
}
