import "./lesson.css";
import { useSignal } from "@preact/signals";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { Prose } from "../ui/prose";
import type { Lesson } from "../wire";
import { Python } from "./python";
import { Quiz } from "./quiz";

/** A lesson's question, its Python and its explanation. */
export function LessonNotes({ lesson }: { lesson: Lesson }) {
  const session = useSession();
  const picked = useSignal<number>();
  const lessons = session.lessons.value;
  const next = lessons[lessons.findIndex(({ id }) => id === lesson.id) + 1];
  return (
    <div class="lesson">
      <div class="stack">
        <h3 class="eyebrow">{t.lesson.predict}</h3>
        <Quiz
          question={lesson.question}
          picked={picked.value}
          revealed={picked.value !== undefined}
          onPick={(choice) => (picked.value = choice)}
        />
        <p class="spoken" role="status">
          {picked.value !== undefined && (picked.value === lesson.question.answer ? t.lesson.right : t.lesson.wrong)}
        </p>
        <h3 class="eyebrow">{t.lesson.python}</h3>
        <Python code={lesson.python} label={t.lesson.python} />
      </div>
      <div class="stack">
        <h3 class="eyebrow">{t.lesson.explanation}</h3>
        <Prose text={localized(lesson.explanation)} />
        <p class="muted small">{t.lesson.figures}</p>
        {next && (
          <button
            type="button"
            class="button lesson-next"
            onClick={() => void session.go({ lesson: next.id }).then(() => scrollTo({ top: 0 }))}
          >
            {t.lesson.next(localized(next.title))}
            <Icon name="right" />
          </button>
        )}
      </div>
    </div>
  );
}
