import "./present.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { localized, t } from "../i18n";
import { titleOf } from "../lesson/headline";
import { SlideCaption, SlidePicture, useCodeChoice } from "../lesson/slide";
import { useClassroom } from "../room/classroom";
import { Attendance, HostBar, Invitation } from "../room/hosting";
import { Notices } from "../notices/notices";
import { Origin } from "../tracks/origin";
import { WhyLine } from "../tracks/playhead";
import { PlayButton } from "../tracks/transport";
import { useSession } from "../state/session";
import { Icon, IconButton } from "../ui/icon";
import { useKeys } from "../ui/use-event";
import { stopsOf } from "./deck";
import { QuestionSlide } from "./question";
import { Skipped } from "./skipped";
import { useFullScreen } from "./use-full-screen";
import { useDeck, useMove } from "./use-deck";

/** The page as slides for a projector. */
export function Present() {
  const session = useSession();
  const presenter = useClassroom().presenter.value;
  const deck = useDeck();
  const place = session.place.value;
  const lesson = session.lesson.value;
  const cover = useSignal<"blank" | "invitation">();
  const explaining = useSignal(false);
  const [code, toggleCode] = useCodeChoice();
  const moveBy = useMove(deck);

  const move = (direction: 1 | -1) => () => {
    if (cover.value) return void (cover.value = undefined);
    explaining.value = false;
    moveBy(direction);
  };
  const [next, previous] = [move(1), move(-1)];
  const toggle = (kind: "blank" | "invitation") => () => (cover.value = cover.value === kind ? undefined : kind);
  const stepBy = (direction: 1 | -1) => () => {
    explaining.value = true;
    session.stepBy(direction);
  };
  const leave = () => session.stopPresenting();
  useKeys({
    ...{ pagedown: next, arrowright: next, arrowdown: next, pageup: previous, arrowleft: previous, arrowup: previous },
    ...{ b: toggle("blank"), ".": toggle("blank"), q: presenter && toggle("invitation") },
    ...{
      "shift+arrowright": stepBy(1),
      "shift+arrowleft": stepBy(-1),
      " ": () => session.act(() => session.player.toggle()),
    },
    ...{ escape: leave, p: leave, c: toggleCode },
  });
  useFullScreen(leave);

  const unopened = !session.main.source.value && session.problem.value !== undefined;
  useEffect(() => {
    if (unopened) next();
  }, [unopened]);

  const part = deck.partAt(place);
  const following = deck.parts[part + 1];
  useEffect(() => {
    // Fetched now, the next lesson is there when the clicker asks for it.
    if (following && "lesson" in following && !("own" in following))
      session.api.lesson(following.lesson).catch(() => undefined);
  }, [following]);

  const asking = lesson && (place.slide === "question" || place.slide === "answer");
  const single = !asking && session.others.value.length === 0;
  const followers = presenter?.status.value?.followers ?? 0;
  const variant = session.variant.value;
  const slides = lesson && place.slide !== "free" ? stopsOf(lesson, undefined) : [];
  return (
    <main class="present">
      <header class="present-head">
        {part >= 0 && <span class="present-part muted">{`${part + 1} / ${deck.parts.length}`}</span>}
        <div class="present-title">
          <h1>{titleOf(session)}</h1>
          {single && variant && <span class="present-variant">{localized(variant.label)}</span>}
          {single && <Origin track={session.main} />}
          {presenter?.socket.lost.value && <Attendance presenter={presenter} />}
        </div>
        <nav class="present-tools" aria-label={t.present.slides}>
          {!asking && <PlayButton />}
          {toggleCode && <IconButton icon="code" label={t.shell.keyCode} onClick={toggleCode} />}
          {presenter && (
            <button
              type="button"
              class="button quiet"
              title={t.present.invite}
              aria-label={t.present.inviteMore(followers)}
              onClick={toggle("invitation")}
            >
              <Icon name="people" />
              {followers}
            </button>
          )}
          <IconButton icon="left" label={t.present.previous} onClick={previous} />
          <span class="present-dots" aria-hidden="true">
            {slides.map(({ slide }) => (
              <i key={slide} class={slide === place.slide ? "current" : undefined} />
            ))}
          </span>
          <IconButton icon="right" label={t.present.next} onClick={next} />
          <IconButton icon="close" label={t.present.leave} onClick={leave} />
        </nav>
      </header>
      <Skipped deck={deck} />
      {!presenter && <HostBar />}
      <Notices />
      {asking ? (
        <QuestionSlide key={lesson.id} lesson={lesson} onReveal={next} />
      ) : (
        <>
          <SlideCaption class="present-caption">
            {explaining.value && !session.player.playing.value && <WhyLine />}
          </SlideCaption>
          <SlidePicture projected code={code} />
        </>
      )}
      {cover.value && (
        <div class={`present-cover ${cover.value}`} onClick={() => (cover.value = undefined)}>
          {cover.value === "invitation" && presenter && <Invitation presenter={presenter} />}
        </div>
      )}
    </main>
  );
}
