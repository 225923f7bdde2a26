import { useEffect, useRef } from "preact/hooks";
import { Controls } from "../controls/controls";
import { t } from "../i18n";
import { Headline, Variants } from "../lesson/headline";
import { ProgramView } from "../program/view";
import { useClassroom } from "../room/classroom";
import { VoteForm, FollowBar } from "../room/following";
import { HostBar } from "../room/hosting";
import { Origin } from "../tracks/origin";
import { ProgramData, WhyLine } from "../tracks/playhead";
import { Tracks } from "../tracks/tracks";
import { Transport } from "../tracks/transport";
import { useSession } from "../state/session";
import { RunSummary } from "../summary/summary";
import { lazy } from "../ui/lazy";
import { useKeys } from "../ui/use-event";
import { linkToShown } from "../state/link";
import { Notices } from "../notices/notices";
import { Panels } from "./panels";

const VerdictCard = lazy(async () => (await import("../diagnosis/panels")).VerdictCard);

/** The timeline and all around it. An embedded page, or one that follows a presenter, has only the picture. */
export function MainView() {
  const session = useSession();
  const { follower } = useClassroom();
  const { embed, slide } = session.place.value;
  const following = follower?.following.value ?? false;
  const asking = (following && (slide === "question" || slide === "answer")) || session.hidesLesson.value;
  const question = asking ? session.lesson.value : undefined;
  const bare = following || embed || !!question;
  useEffect(() => (embed ? undefined : session.rangeSummary.watch()), [embed]);
  const [back, forward] = [() => session.stepBy(-1), () => session.stepBy(1)];
  useKeys({
    " ": () => session.act(() => session.player.toggle()),
    ...{ ",": back, ".": forward, arrowleft: back, arrowright: forward },
    "[": () => session.act(() => session.player.scaleSpeed(0.5)),
    "]": () => session.act(() => session.player.scaleSpeed(2)),
  });

  // Each part waits until what stands above it has its height, so the page is painted once and nothing jumps.
  const empty = !session.main.source.value || (following && !follower?.status.value);
  const judged = session.recorded.value && !embed && !session.track.value.problem.value;
  const hasCode = session.program.ran.value !== undefined && !question;
  const settled = useRef(false);
  settled.current ||= session.axis.layouts.value.length > 0 || !!session.main.problem.value;
  return (
    <main class={embed ? "main-view embedded" : "main-view"}>
      <div class={hasCode ? "first-screen with-program" : "first-screen"}>
        {follower ? <FollowBar follower={follower} /> : <HostBar />}
        <div class="hero" hidden={empty}>
          <Headline withheld={!!question || judged}>
            {bare && !question && session.others.value.length === 0 && <Origin track={session.main} />}
          </Headline>
          {!following && !question && <Variants />}
        </div>
        <Notices />
        {judged && (
          <div class="verdict-place">
            <VerdictCard />
          </div>
        )}
        {follower && question && <VoteForm follower={follower} lesson={question} />}
        {!question && !empty && (
          <section class="card timeline-card" aria-label={t.shell.timeline}>
            {!bare && <Controls />}
            {hasCode ? <ProgramView editable={!bare} /> : <Tracks editable={!bare} />}
            <div class="timeline-foot">
              <Transport />
              <WhyLine />
            </div>
          </section>
        )}
      </div>
      {bare && !question && !empty && !hasCode && <ProgramData class="card" />}
      {following && !question && !empty && <RunSummary />}
      {embed && <EmbedLink />}
      {!bare && settled.current && <Panels />}
    </main>
  );
}

function EmbedLink() {
  return (
    <a class="embedded-link" href={linkToShown(useSession(), { embed: undefined })} target="_blank" rel="noreferrer">
      {t.shell.openInFull}
    </a>
  );
}
