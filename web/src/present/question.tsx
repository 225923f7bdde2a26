import { useSignal } from "@preact/signals";
import { t } from "../i18n";
import { QuestionCode } from "../lesson/python";
import { Quiz } from "../lesson/quiz";
import { useClassroom } from "../room/classroom";
import { Invitation } from "../room/hosting";
import { useSession } from "../state/session";
import type { Lesson } from "../wire";

/** The question beside its Python: first to predict, and then with the answer and the room's votes. */
export function QuestionSlide({ lesson, onReveal }: { lesson: Lesson; onReveal: () => void }) {
  const revealed = useSession().place.value.slide === "answer";
  const presenter = useClassroom().presenter.value;
  const status = presenter?.status.value?.poll?.id === lesson.id ? presenter.status.value : undefined;
  const picked = useSignal<number>();
  return (
    <div class="present-question">
      <div class="stack">
        <h2 class="eyebrow">{revealed ? t.present.answer : t.lesson.predict}</h2>
        <Quiz
          question={lesson.question}
          picked={picked.value}
          revealed={revealed}
          tally={status?.tally}
          onPick={(choice) => (picked.value = choice)}
        />
        <div class="present-ballot">
          {presenter && <Invitation presenter={presenter} />}
          {status && <b role="status">{t.present.votes(status.votes)}</b>}
          {!revealed && presenter?.questions.current.value?.revealed && (
            <button type="button" class="button" onClick={() => presenter.questions.reopen()}>
              {t.present.reopen}
            </button>
          )}
          <button type="button" class="button" onClick={onReveal}>
            {revealed ? t.present.watch : t.present.reveal}
          </button>
        </div>
      </div>
      <QuestionCode lesson={lesson} />
    </div>
  );
}
