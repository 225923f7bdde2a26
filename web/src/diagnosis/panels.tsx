// The verdict and the blame as the page shows them: following the chosen run and the selection.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { ChosenLetter, Origin } from "../tracks/origin";
import { RangeBadge } from "../tracks/range-badge";
import type { Answer, RunQuery } from "../state/run-query";
import { useSession, type Session } from "../state/session";
import { revealLanes } from "../ui/reveal";
import type { Diagnosis } from "../wire";
import { BlameView } from "./blame";
import { FirstFixes } from "./first-fixes";
import type { Go } from "./parts";
import { SourceLines } from "./source";
import { VerdictView } from "./verdict";

type DiagnosisAnswer = Answer<Diagnosis>;

function goIn(session: Session): Go {
  return (range, at_s = range.start_s) => {
    session.focus(range);
    session.axis.playhead.value = Math.round(at_s * 1e9);
    revealLanes();
  };
}

/** The card above a recording's timeline. */
export function VerdictCard() {
  const session = useSession();
  const card = useRef<HTMLElement>(null);
  const selecting = session.axis.dragging.value || !!session.axis.selection.value;
  // The timeline must not move under a hand that is selecting, so meanwhile the card keeps its height.
  useLayoutEffect(() => {
    const { current } = card;
    if (current) current.style.height = selecting ? `${current.offsetHeight}px` : "";
  }, [selecting]);
  return (
    <section ref={card} class="card diagnosis-card" aria-label={t.diagnosis.verdict}>
      <Answered query={session.diagnosis}>{(judged) => <Verdict judged={judged} />}</Answered>
    </section>
  );
}

/** The tab. A simulated run has no card, so its verdict comes first here. */
export function BlamePanel({ withVerdict }: { withVerdict: boolean }) {
  const session = useSession();
  return (
    <Answered query={session.diagnosis}>
      {(judged) => (
        <>
          {withVerdict && <Verdict judged={judged} />}
          <BlameView diagnosis={judged.body} go={goIn(session)}>
            {!withVerdict && <ScopeBadge judged={judged} />}
            {judged.scope !== "range" && <span class="small muted">{t.diagnosis.selectHint}</span>}
          </BlameView>
        </>
      )}
    </Answered>
  );
}

interface AnsweredProps<T extends object> {
  query: RunQuery<T>;
  children: (judged: Answer<T>) => ComponentChildren;
}

/** Keeps a query up to date, and shows its answer once there is one. */
export function Answered<T extends object>({ query, children }: AnsweredProps<T>) {
  useEffect(() => query.watch(), [query]);
  const { answer: judged, busy, failed, refresh, runIsGone } = query;
  if (runIsGone.value) return <p class="muted">{t.diagnosis.noRun}</p>;
  if (judged.value) {
    return (
      <div class="diagnosis" aria-busy={busy.value}>
        {children(judged.value)}
      </div>
    );
  }
  if (!failed.value) return <p class="muted">{t.diagnosis.judging}</p>;
  return (
    <p class="row muted">
      {t.diagnosis.failed}
      <button type="button" class="button" onClick={refresh}>
        {t.diagnosis.retry}
      </button>
    </p>
  );
}

function Verdict({ judged }: { judged: DiagnosisAnswer }) {
  const session = useSession();
  const range = { start: judged.body.range.start_s * 1e9, end: judged.body.range.end_s * 1e9 };
  return (
    <VerdictView
      diagnosis={judged.body}
      go={goIn(session)}
      source={(frame) => <SourceLines frame={frame} around={0} />}
      fixes={
        session.recorded.value && (
          <FirstFixes
            range={judged.scope === "range" ? range : undefined}
            expected={judged.body.verdict.cause !== "cannot-tell"}
          />
        )
      }
    >
      <ChosenLetter />
      <Origin track={session.track.value} />
      <ScopeBadge judged={judged} />
    </VerdictView>
  );
}

function ScopeBadge({ judged: { scope, body: diagnosis } }: { judged: DiagnosisAnswer }) {
  if (scope !== "range")
    return <span class="badge">{scope === "whole" ? t.diagnosis.wholeRun : t.diagnosis.soFar}</span>;
  return <RangeBadge start={diagnosis.range.start_s * 1e9} end={diagnosis.range.end_s * 1e9} />;
}
