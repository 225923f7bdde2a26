import "./present.css";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { describe } from "../api/reply";
import { localized, t } from "../i18n";
import { sentenceOf, titleOf } from "../lesson/headline";
import { ProgramView } from "../program/view";
import { useClassroom } from "../room/classroom";
import { Attendance, HostBar, Invitation } from "../room/hosting";
import { Notices } from "../notices/notices";
import { Origin } from "../tracks/origin";
import { ProgramData, WhyLine } from "../tracks/playhead";
import { Tracks } from "../tracks/tracks";
import { PlayButton } from "../tracks/transport";
import { useSession } from "../state/session";
import { Icon, IconButton } from "../ui/icon";
import { Inline } from "../ui/prose";
import { useKeys } from "../ui/use-event";
import { lessonSlides, type Deck, type Fault } from "./deck";
import { QuestionSlide } from "./question";
import { useFullScreen } from "./use-full-screen";
import { useDeck } from "./use-deck";

/** The page as slides for a projector. */
export function Present() {
  const session = useSession();
  const presenter = useClassroom().presenter.value;
  const { deck, damage } = useDeck();
  const place = session.place.value;
  const lesson = session.lesson.value;
  const cover = useSignal<"blank" | "invitation">();
  const explaining = useSignal(false);
  const moves = useRef(Promise.resolve());

  // Each press starts from where the last one ended, even while a lesson loads.
  const move = (direction: 1 | -1) => () => {
    if (cover.value) return void (cover.value = undefined);
    explaining.value = false;
    moves.current = moves.current.then(async () => {
      const { place, bookmark } = session;
      // Only a free slide can stand between two of the course's.
      const slide = place.value.slide === "free" ? bookmark.slide : place.value.slide;
      const address = await deck.neighbour({ ...place.value, slide }, direction);
      if (address && session.place.value.slide) await session.go(address);
    });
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
    ...{ escape: leave, p: leave },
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
    if (following && "lesson" in following) session.api.lesson(following.lesson).catch(() => undefined);
  }, [following]);

  const asking = lesson && (place.slide === "question" || place.slide === "answer");
  const single = !asking && session.others.value.length === 0;
  const followers = presenter?.status.value?.followers ?? 0;
  const variant = session.variant.value;
  const slides = lesson && place.slide !== "free" ? lessonSlides(lesson.beats.length) : [];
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
            {slides.map((slide) => (
              <i key={slide} class={slide === place.slide ? "current" : undefined} />
            ))}
          </span>
          <IconButton icon="right" label={t.present.next} onClick={next} />
          <IconButton icon="close" label={t.present.leave} onClick={leave} />
        </nav>
      </header>
      {damage && <p class="notice bad">{t.present.damaged(damage)}</p>}
      <Skipped deck={deck} />
      {!presenter && <HostBar />}
      <Notices />
      {asking ? (
        <QuestionSlide key={lesson.id} lesson={lesson} onReveal={next} />
      ) : (
        <Beat explaining={explaining.value} />
      )}
      {cover.value && (
        <div class={`present-cover ${cover.value}`} onClick={() => (cover.value = undefined)}>
          {cover.value === "invitation" && presenter && <Invitation presenter={presenter} />}
        </div>
      )}
    </main>
  );
}

/** Warns of the parts next to this slide that cannot be opened. */
function Skipped({ deck }: { deck: Deck }) {
  const place = useSession().place.value;
  const faults = useSignal<Fault[]>([]);
  useEffect(() => {
    let current = true;
    faults.value = [];
    void deck.faultsAt(place).then((found) => current && (faults.value = found));
    return () => (current = false);
  }, [deck, place]);
  const [first] = faults.value;
  if (!first) return null;
  const numbers = faults.value.map(({ part }) => part + 1);
  return (
    <p class="notice warn" role="alert">
      {t.present.skipped(numbers, describe(first.problem))}
    </p>
  );
}

/** About three lines of large letters. In bytes, because a Chinese character is wider and takes more of them. */
const shortCaptionBytes = 240;

/** A caption over the timeline, beside the program's data if it has any. Stepping explains each moment instead. */
function Beat({ explaining }: { explaining: boolean }) {
  const session = useSession();
  const sentence = sentenceOf(session);
  const long = new TextEncoder().encode(sentence).length > shortCaptionBytes;
  return (
    <>
      <div class="present-caption" aria-live="polite">
        {explaining && !session.player.playing.value ? (
          <WhyLine />
        ) : (
          <p class={long ? "long" : undefined}>
            <Inline text={sentence} />
          </p>
        )}
      </div>
      <div class="present-body">
        {session.program.ran.value === undefined ? (
          <>
            <Tracks fill projected />
            <ProgramData class="present-data" />
          </>
        ) : (
          <ProgramView editable projected />
        )}
      </div>
    </>
  );
}
