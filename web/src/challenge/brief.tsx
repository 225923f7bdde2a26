import "./challenge.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import type { Challenge, Text } from "../wire";
import { progressOf, remember } from "./progress";
import { openStage, stageOf } from "./stage";

const stages = ["break", "mend"] as const;

/** A challenge's two stages, the task of the current one, and its hints. */
export function Brief({ challenge }: { challenge: Challenge }) {
  const session = useSession();
  const { id, goal, experiment } = challenge;
  const stage = stageOf(session);
  const { broken, mended } = progressOf(id);
  const text = session.program.text.value;
  const changed = text !== experiment.program;
  useEffect(() => {
    // Only the reader's own edits are their draft, and not a program that came in a link.
    const edited = session.document.value?.history.canUndo.value;
    if (stage === "mend" && edited) remember(id, { draft: changed ? text : undefined });
  }, [text]);
  const become = (change: { python?: string; program?: string }) => () =>
    void session.document.value?.reschedule({ ...change, schedule: undefined });
  return (
    <section class="brief" aria-label={t.challenge.challenge}>
      <div class="segmented" role="group" aria-label={t.challenge.stages}>
        {stages.map((one, index) => {
          const done = one === "break" ? broken : mended;
          return (
            <button key={one} type="button" aria-pressed={one === stage} onClick={() => openStage(session, one)}>
              <span class="challenge-number" data-solved={!!done} aria-hidden="true">
                {done ? <Icon name="check" /> : index + 1}
              </span>
              {t.challenge[one]}
              {done && <span class="spoken">{t.challenge.done}</span>}
            </button>
          );
        })}
      </div>
      <p class="brief-task">
        <Inline text={localized(challenge[stage].task)} />
      </p>
      {stage === "break" && session.track.value.experiment.value?.python !== goal.python && (
        <button type="button" class="button" onClick={become({ python: goal.python })}>
          {t.challenge.useVersion(goal.python)}
        </button>
      )}
      {changed && (
        <button type="button" class="button quiet" onClick={become({ program: experiment.program })}>
          {t.challenge.original}
        </button>
      )}
      <Hints key={`${id} ${stage}`} hints={challenge[stage].hints} />
    </section>
  );
}

/** Gives one more at each press, and after the last hides them again. */
function Hints({ hints }: { hints: Text[] }) {
  const shown = useSignal(0);
  const label = shown.value === 0 ? "hint" : shown.value < hints.length ? "anotherHint" : "hideHints";
  return (
    <>
      <button type="button" class="button quiet" onClick={() => (shown.value = (shown.value + 1) % (hints.length + 1))}>
        <Icon name="help" />
        {t.challenge[label]}
      </button>
      <div class="brief-hints" aria-live="polite">
        {hints.slice(0, shown.value).map((hint, index) => (
          <p key={index} class="notice accent">
            <Inline text={localized(hint)} />
          </p>
        ))}
      </div>
    </>
  );
}
