import { useSignal } from "@preact/signals";
import { Python } from "../lesson/python";
import { Quiz } from "../lesson/quiz";
import { t as lessonWords } from "../lesson/strings";
import { useClassroom } from "../room/classroom";
import { Invitation } from "../room/hosting";
import { useSession } from "../state/session";
import type { Lesson } from "../wire";
import { t } from "./strings";

/** The question beside its Python: first to predict, and then with the answer and the room's votes. */
export function QuestionSlide({ lesson, onReveal }: { lesson: Lesson; onReveal: () => void }) {
  const revealed = useSession().place.value.slide === "answer";
  const presenter = useClassroom().presenter.value;
  const status = presenter?.status.value?.poll?.id === lesson.id ? presenter.status.value : undefined;
  const picked = useSignal<number>();
  return (
    <div class="present-question">
      <div class="stack">
        <h2 class="eyebrow">{revealed ? t.answer : lessonWords.predict}</h2>
        <Quiz
          question={lesson.question}
          picked={picked.value}
          revealed={revealed}
          tally={status?.tally}
          onPick={(choice) => (picked.value = choice)}
        />
        <div class="present-ballot">
          {presenter && <Invitation presenter={presenter} />}
          {status && <b role="status">{t.votes(status.votes)}</b>}
          {!revealed && presenter?.questions.current.value?.revealed && (
            <button type="button" class="button" onClick={() => presenter.questions.reopen()}>
              {t.reopen}
            </button>
          )}
          <button type="button" class="button" onClick={onReveal}>
            {revealed ? t.watch : t.reveal}
          </button>
        </div>
      </div>
      <Python code={lesson.python} label={lessonWords.python} />
    </div>
  );
}
