import { useEffect, useMemo, useRef } from "preact/hooks";
import { Controls } from "../controls/controls";
import { t } from "../i18n";
import { Exercises } from "../learn/exercises";
import { Guide } from "../learn/guide";
import { LessonBar } from "../learn/lesson-bar";
import { WayBack } from "../learn/way-back";
import { Welcome } from "../learn/welcome";
import { LessonCode, listedVariant } from "../lesson/code";
import { Headline, Title, Variants } from "../lesson/headline";
import { sandboxShow } from "../lesson/sandbox-show";
import { SlidePicture } from "../lesson/slide";
import { ProgramView } from "../program/view";
import { useClassroom } from "../room/classroom";
import { RoomBar, VoteForm } from "../room/following";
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
import type { Show } from "../wire";
import { Panels } from "./panels";

const VerdictCard = lazy(async () => (await import("../diagnosis/panels")).VerdictCard);

/** The first screen, a step of a lesson, or the timeline with its controls. */
export function MainView() {
  const session = useSession();
  const following = useClassroom().follower?.following.value ?? false;
  const { embed, welcome, alone } = session.place.value;
  const onOwn = !embed && !following && !session.hidesLesson.value;
  const page = onOwn && welcome ? "welcome" : onOwn && alone ? "guide" : "sandbox";
  const hasSteps = page === "guide" || (page === "sandbox" && onOwn && !!session.lesson.value);
  return (
    <main
      class={embed ? "main-view embedded" : "main-view"}
      data-page={page}
      data-learner={hasSteps && !session.allControls.value}
    >
      <RoomBar />
      {hasSteps && <LessonBar />}
      {page !== "sandbox" && <Notices />}
      {page === "welcome" && <Welcome />}
      {page === "guide" && <Guide />}
      {page === "sandbox" && <Sandbox titled={!hasSteps} />}
    </main>
  );
}

/** The timeline and all around it. An embedded page, or one that follows a presenter, has only the picture. */
function Sandbox({ titled }: { titled: boolean }) {
  const session = useSession();
  const { follower } = useClassroom();
  const lesson = session.lesson.value;
  const { embed, slide } = session.place.value;
  const following = follower?.following.value ?? false;
  const asking = (following && (slide === "question" || slide === "answer")) || session.hidesLesson.value;
  const question = asking ? lesson : undefined;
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
  const onSlide = bare && !!session.beat.value?.show;
  const hasCode = session.program.ran.value !== undefined && !question && !onSlide;
  const show = useSandboxShow(bare);
  const settled = useRef(false);
  settled.current ||= session.axis.layouts.value.length > 0 || !!session.main.problem.value;
  return (
    <>
      <div class={hasCode ? "first-screen with-program" : "first-screen"}>
        <div class="hero" hidden={empty}>
          <Headline withheld={!!question || judged}>
            {titled && (
              <Title>{bare && !question && session.others.value.length === 0 && <Origin track={session.main} />}</Title>
            )}
          </Headline>
          {!following && !question && <Variants />}
          {!bare && session.challenge.value && <WayBack />}
        </div>
        {lesson && !bare && <Exercises key={lesson.id} lesson={lesson} />}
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
            {onSlide ? (
              <SlidePicture />
            ) : hasCode ? (
              <ProgramView editable={!bare} show={show} />
            ) : (
              <StepsView editable={!bare} show={show} />
            )}
            <div class="timeline-foot">
              <Transport />
              <WhyLine />
            </div>
          </section>
        )}
      </div>
      {bare && !question && !empty && !hasCode && !onSlide && <ProgramData class="card" />}
      {following && !question && !empty && !onSlide && <RunSummary />}
      {embed && <EmbedLink />}
      {!bare && settled.current && <Panels />}
    </>
  );
}

/** Every lane and mark is drawn for those who have every control, in a comparison and outside a lesson. */
function useSandboxShow(bare: boolean): Show | undefined {
  const { lesson, variant, main, others, place, allControls } = useSession();
  const isLearner = !bare && !allControls.value && others.value.length === 0 && !place.value.panel;
  const experiment = main.experiment.value;
  return useMemo(
    () => (isLearner && lesson.value && experiment ? sandboxShow(lesson.value, variant.value, experiment) : undefined),
    [isLearner, lesson.value, experiment],
  );
}

/** An experiment of steps, beside its lesson's listing if it has one. */
function StepsView({ editable, show }: { editable: boolean; show: Show | undefined }) {
  const session = useSession();
  return (
    <div class="steps-view">
      {editable && listedVariant(session) && <LessonCode />}
      <Tracks editable={editable} show={show} />
    </div>
  );
}

function EmbedLink() {
  return (
    <a class="embedded-link" href={linkToShown(useSession(), { embed: undefined })} target="_blank" rel="noreferrer">
      {t.shell.openInFull}
    </a>
  );
}
