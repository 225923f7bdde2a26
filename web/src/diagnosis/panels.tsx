// The verdict and the blame as the page shows them: following the chosen run and the selection.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ChosenLetter, Origin } from "../stage/origin";
import { RangeBadge } from "../stage/range-badge";
import type { Answer } from "../state/run-query";
import { useSession, type Session } from "../state/session";
import { revealLanes } from "../ui/reveal";
import type { Diagnosis } from "../wire";
import { BlameView } from "./blame";
import type { Go } from "./parts";
import { t } from "./strings";
import { VerdictView } from "./verdict";

type Judged = Answer<Diagnosis>;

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
    <section ref={card} class="card diagnosis-card" aria-label={t.verdict}>
      <Answered>{(judged) => <Verdict judged={judged} />}</Answered>
    </section>
  );
}

/** The tab. A simulated run has no card, so its verdict comes first here. */
export function BlamePanel({ withVerdict }: { withVerdict: boolean }) {
  const session = useSession();
  return (
    <Answered>
      {(judged) => (
        <>
          {withVerdict && <Verdict judged={judged} />}
          <BlameView diagnosis={judged.body} go={goIn(session)}>
            {!withVerdict && <ScopeBadge judged={judged} />}
            {judged.scope !== "range" && <span class="small muted">{t.selectHint}</span>}
          </BlameView>
        </>
      )}
    </Answered>
  );
}

function Answered({ children }: { children: (judged: Judged) => ComponentChildren }) {
  const { diagnosis } = useSession();
  useEffect(() => diagnosis.watch(), [diagnosis]);
  const { answer: judged, busy, failed, refresh } = diagnosis;
  if (judged.value) {
    return (
      <div class="diagnosis" aria-busy={busy.value}>
        {children(judged.value)}
      </div>
    );
  }
  if (!failed.value) return <p class="muted">{t.judging}</p>;
  return (
    <p class="row muted">
      {t.failed}
      <button type="button" class="button" onClick={refresh}>
        {t.retry}
      </button>
    </p>
  );
}

function Verdict({ judged }: { judged: Judged }) {
  const session = useSession();
  return (
    <VerdictView diagnosis={judged.body} go={goIn(session)}>
      <ChosenLetter />
      <Origin track={session.track.value} />
      <ScopeBadge judged={judged} />
    </VerdictView>
  );
}

function ScopeBadge({ judged: { scope, body: diagnosis } }: { judged: Judged }) {
  if (scope !== "range") return <span class="badge">{scope === "whole" ? t.wholeRun : t.soFar}</span>;
  return <RangeBadge start={diagnosis.range.start_s * 1e9} end={diagnosis.range.end_s * 1e9} />;
}
