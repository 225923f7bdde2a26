import { useSignal } from "@preact/signals";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { IconButton } from "../ui/icon";
import { Inline } from "../ui/prose";
import type { Lesson } from "../wire";

/** What to try in a lesson's sandbox, one thing at a time. */
export function Exercises({ lesson }: { lesson: Lesson }) {
  const session = useSession();
  const at = useSignal(0);
  const answered = useSignal<number>();
  const exercises = lesson.try ?? [];
  const exercise = exercises[at.value];
  if (!exercise) return null;
  const start = lesson.variants.find(({ id }) => id === exercise.variant);
  const { tab, part } = session.place.value;
  const shown = answered.value === at.value;
  const turn = (by: number) => ({ disabled: !exercises[at.value + by], onClick: () => (at.value += by) });
  return (
    <section class="exercise" aria-label={t.learn.tryThis}>
      <p aria-live="polite">
        <b>{t.learn.tryThis}</b> <Inline text={localized(exercise.text)} />
        {shown && exercise.answer && (
          <span class="exercise-answer">
            <Inline text={localized(exercise.answer)} />
          </span>
        )}
      </p>
      <div class="row">
        {start && start !== session.variant.value && (
          <button
            type="button"
            class="button"
            onClick={() => void session.go({ lesson: lesson.id, variant: start.id, tab, part })}
          >
            {t.learn.startFrom(localized(start.label))}
          </button>
        )}
        {exercise.answer?.en && (
          <button
            type="button"
            class="button"
            aria-expanded={shown}
            onClick={() => (answered.value = shown ? undefined : at.value)}
          >
            {shown ? t.learn.hideAnswer : t.learn.showAnswer}
          </button>
        )}
        {exercises.length > 1 && (
          <span class="exercise-turns">
            <IconButton icon="left" label={t.learn.previousExercise} {...turn(-1)} />
            {`${at.value + 1} / ${exercises.length}`}
            <IconButton icon="right" label={t.learn.nextExercise} {...turn(1)} />
          </span>
        )}
      </div>
    </section>
  );
}
