import { useEffect, useRef } from "preact/hooks";
import { Controls } from "../controls/controls";
import { Headline, Variants } from "../lesson/headline";
import { useClassroom } from "../room/classroom";
import { Ballot, FollowBar } from "../room/following";
import { HostBar } from "../room/hosting";
import { Origin } from "../stage/origin";
import { ProgramData, WhyLine } from "../stage/playhead";
import { Stage } from "../stage/stage";
import { Transport } from "../stage/transport";
import { useSession } from "../state/session";
import { RunSummary } from "../summary/summary";
import { lazy } from "../ui/lazy";
import { useKeys } from "../ui/use-event";
import { linkToShown } from "./link";
import { Notices } from "./notices";
import { Panels } from "./panels";
import { t } from "./strings";

const VerdictCard = lazy(async () => (await import("../diagnosis/panels")).VerdictCard);

/** The timeline and all around it. An embedded page, or one that follows a presenter, has only the picture. */
export function Workbench() {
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
    "[": () => session.act(() => session.player.hasten(0.5)),
    "]": () => session.act(() => session.player.hasten(2)),
  });

  // Each part waits until what stands above it has its height, so the page is painted once and nothing jumps.
  const empty = !session.main.source.value || (following && !follower?.status.value);
  const judged = session.recorded.value && !embed && !session.track.value.problem.value;
  const settled = useRef(false);
  settled.current ||= session.axis.layouts.value.length > 0 || !!session.main.problem.value;
  return (
    <main class={embed ? "workbench embedded" : "workbench"}>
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
      {follower && question && <Ballot follower={follower} lesson={question} />}
      {!question && !empty && (
        <section class="card scope" aria-label={t.timeline}>
          {!bare && <Controls />}
          <Stage editable={!bare} />
          <div class="scope-foot">
            <Transport />
            <WhyLine />
          </div>
        </section>
      )}
      {bare && !question && !empty && <ProgramData class="card" />}
      {following && !question && !empty && <RunSummary />}
      {embed && <EmbedLink />}
      {!bare && settled.current && <Panels />}
    </main>
  );
}

function EmbedLink() {
  return (
    <a class="embedded-link" href={linkToShown(useSession(), { embed: undefined })} target="_blank" rel="noreferrer">
      {t.openInFull}
    </a>
  );
}
