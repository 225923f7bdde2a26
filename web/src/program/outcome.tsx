import "./outcome.css";
import { useSignal } from "@preact/signals";
import { causeOf } from "../api/reply";
import { seconds, shortName } from "../format";
import { localized, t } from "../i18n";
import type { RunDocument } from "../state/document";
import { useSession } from "../state/session";
import { findingLabel, word } from "../timeline";
import { Dialog } from "../ui/dialog";
import type { Finding, FindingLine, Meta, StandIn, Summary } from "../wire";
import { exceptionsOf, roleText } from "./annotations";
import { assumptionText } from "./assumption";
import { StandInForm } from "./stand-in-form";

const exceptionsShown = 2;

/** What the reader must know of the program: why it does not run, how it went wrong, and what was assumed. */
export function Outcome({ document, editable }: { document: RunDocument; editable: boolean }) {
  const session = useSession();
  const { program } = session;
  const track = session.track.value;
  const [problem, meta, result] = [program.problem.value, track.tiles.value?.layout.value?.meta, track.result.value];
  return (
    <div class="outcome small" role="status" aria-label={t.program.outcome} aria-busy={document.checking.value}>
      {problem && (
        <p class={problem.call ? "notice warn" : "notice bad outcome-fault"}>
          <LineLink line={problem.line} />{" "}
          {problem.call && editable ? t.program.callQuestion(problem.call) : causeOf(problem)}
        </p>
      )}
      {!problem && meta && (
        <>
          {exceptionsOf(meta.console?.output)
            .slice(0, exceptionsShown)
            .map(({ at_ns, thread, line, text }) => (
              <p key={thread} class="notice bad">
                <LineLink line={line} t_ns={at_ns} thread={thread} /> {text}
              </p>
            ))}
          {meta.console?.chosen_schedule ? (
            <Chosen document={document} meta={meta} editable={editable} />
          ) : (
            <>
              {track.findings.value.map((finding) => (
                <FindingLines key={finding.id} finding={finding} meta={meta} />
              ))}
              {result && <Ending result={result} />}
            </>
          )}
          {meta.stand_ins?.map((standIn) => (
            <Assumed key={standIn.name} standIn={standIn} editable={editable} />
          ))}
        </>
      )}
    </div>
  );
}

function LineLink(place: { line: number | undefined; t_ns?: number; thread?: number; role?: FindingLine["role"] }) {
  const { program, stepper, track } = useSession();
  if (!place.line) return null;
  const go = () => {
    program.goTo(place);
    // A stale read has the time at which its thread stopped with the value, which may be some lines later.
    const run = track.value.run.value;
    if (place.role === "read" && run) stepper.step(run.url, -1, place.line, place.thread);
  };
  return (
    <button type="button" class="line-link" onClick={go}>
      {t.program.line(place.line)}
    </button>
  );
}

/** A lost update or a deadlock, as the lines that made it. Each goes to its moment. */
function FindingLines({ finding: { kind, lines = [] }, meta }: { finding: Finding; meta: Meta }) {
  if (lines.length === 0) return null;
  return (
    <div class="notice bad outcome-finding">
      <b>{findingLabel(kind)}</b>
      <ol>
        {lines.map((step, index) => (
          <li key={index}>
            <LineLink {...step} thread={meta.threads.findIndex(({ name }) => name === step.thread)} />{" "}
            {shortName(step.thread)} {roleText(step)}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The lines that decided a chosen schedule's outcome, in their order, and the way out of that schedule. */
function Chosen({ document, meta, editable }: { document: RunDocument; meta: Meta; editable: boolean }) {
  const { place, track } = useSession();
  const scheduling = place.value.panel === "scheduler";
  // An exception has its own line above.
  const conflicts = meta.console?.conflicts?.filter(({ kind }) => kind !== "raise") ?? [];
  const ending = track.value.result.value?.ending;
  // The last note of a schedule that reaches the program's end says what happened.
  const story = !scheduling && (ending === "finished" || ending === "stalled") && track.value.notes.value.at(-1);
  if (scheduling && conflicts.length === 0) return null;
  return (
    <div class="notice warn outcome-finding">
      <p class="outcome-story">
        <b>{word("chosenSchedule")}</b> {story && localized(story)}
      </p>
      <ol>
        {conflicts.map(({ thread, line, kind, name }, index) => (
          <li key={index}>
            <LineLink line={line} thread={thread} /> {shortName(meta.threads[thread]?.name ?? "")}{" "}
            {t.conflicts[kind](name)}
          </li>
        ))}
      </ol>
      {editable && !scheduling && (
        <button
          type="button"
          class="line-link outcome-leave"
          onClick={() => void document.reschedule({ schedule: undefined })}
        >
          {t.explore.ordinaryRun}
        </button>
      )}
    </div>
  );
}

function Ending({ result: { ending, exit_code, wall_s, findings } }: { result: Summary }) {
  if (exit_code !== undefined || findings.some(({ kind }) => kind === "deadlock")) return null;
  return <p class="notice warn">{(ending === "stalled" ? t.program.stuck : t.program.unfinished)(seconds(wall_s))}</p>;
}

function Assumed({ standIn, editable }: { standIn: StandIn; editable: boolean }) {
  const asking = useSignal(false);
  const close = () => (asking.value = false);
  return (
    <div class="notice warn outcome-assumed">
      <span>
        <b>{t.program.assumedLabel}</b> <code>{standIn.name}</code> {assumptionText(standIn.steps)}
      </span>
      {editable && (
        <button
          type="button"
          class="line-link"
          aria-label={t.program.changeCall(standIn.name)}
          onClick={() => (asking.value = true)}
        >
          {t.program.change}
        </button>
      )}
      {asking.value && (
        <Dialog title={t.program.callQuestion(standIn.name)} onClose={close}>
          <StandInForm name={standIn.name} steps={standIn.steps} onDone={close} />
        </Dialog>
      )}
    </div>
  );
}
