import "./learn.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Title } from "../lesson/headline";
import { noteProgress } from "../lesson/progress";
import { stopsOf, type Stop } from "../present/deck";
import { Skipped } from "../present/skipped";
import { useDeck, useMove } from "../present/use-deck";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { PlaceLink } from "../ui/place-link";
import { useKeys } from "../ui/use-event";

const namedSteps = ["question", "explanation", "sandbox", "challenges"] as const;

/** A lesson's title and steps, and the way to the next step and the one before. */
export function LessonBar() {
  const session = useSession();
  const deck = useDeck(true);
  const move = useMove(deck, true);
  const [lesson, place] = [session.lesson.value, session.place.value];
  const part = deck.partAt(place);
  const inSandbox = !place.alone;
  const step = inSandbox ? "sandbox" : place.slide;
  const stops = lesson && step !== "free" ? stopsOf(lesson, deck.parts[part], true) : [];
  const at = stops.findIndex(({ slide }) => slide === step);
  const [isFirst, isLast] = [at <= 0, at === stops.length - 1];
  const goesOn = !isLast || part < deck.parts.length - 1;

  const seen = useSignal<string>();
  useEffect(() => {
    // A link straight to the sandbox is no progress. The slides are done once a step leads past them.
    if (!lesson || at < 0 || (inSandbox && seen.value !== lesson.id)) return;
    seen.value = lesson.id;
    noteProgress(lesson.id, { step: String(step), ...(at > lesson.beats.length && { done: true }) });
  }, [lesson?.id, step]);
  // In the sandbox the arrows step the playhead.
  useKeys(inSandbox ? {} : { arrowright: () => move(1), arrowleft: () => move(-1) });

  return (
    <>
      <div class="lesson-bar">
        <Title />
        <nav class="lesson-steps" aria-label={t.learn.steps}>
          {stops.map((stop, index) => (
            <StepLink key={stop.slide} {...{ stop, index, at }} />
          ))}
        </nav>
        <div class="lesson-moves">
          <button type="button" class="button" disabled={isFirst && part <= 0} onClick={() => move(-1)}>
            <Icon name="left" />
            {t.learn.back}
          </button>
          <button type="button" class="button primary" onClick={() => (goesOn ? move(1) : void session.go({}))}>
            {!goesOn ? t.learn.finish : isLast ? t.shell.next : t.learn.next}
            <Icon name="right" />
          </button>
        </div>
      </div>
      {place.alone && <Skipped deck={deck} />}
    </>
  );
}

/** The question is the first step, so a slide's index is its number. */
function StepLink({ stop, index, at }: { stop: Stop; index: number; at: number }) {
  const { lesson, part } = useSession().place.value;
  const name = namedSteps.find((name) => name === stop.slide);
  return (
    <PlaceLink
      to={{ lesson, part, ...stop }}
      class={`${name ? "named" : ""} ${index < at ? "passed" : ""}`}
      label={name ? t.learn[name] : t.learn.slide(index)}
      current={index === at && "step"}
    >
      <span>{name ? t.learn[name] : index}</span>
    </PlaceLink>
  );
}
