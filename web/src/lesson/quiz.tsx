import { percent } from "../format";
import { localized, t } from "../i18n";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import type { Question } from "../wire";

interface Props {
  question: Question;
  picked: number | undefined;
  revealed: boolean;
  /** The votes of a room for each choice. */
  tally?: number[];
  onPick: (choice: number) => void;
}

/** A question to predict, and then its answer. */
export function Quiz({ question, picked, revealed, tally, onPick }: Props) {
  const votes = tally?.reduce((sum, n) => sum + n, 0) ?? 0;
  return (
    <div class="quiz">
      <p class="quiz-question">
        <Inline text={localized(question.text)} />
      </p>
      <div class="quiz-choices" role="group" aria-label={t.lesson.choices}>
        {question.choices.map((choice, index) => {
          const right = revealed && index === question.answer;
          const chose = revealed && votes > 0 ? (tally?.[index] ?? 0) : undefined;
          return (
            <button
              key={index}
              type="button"
              class={`quiz-choice ${right ? "right" : revealed ? "wrong" : ""}`}
              style={{ "--share": (chose ?? 0) / (votes || 1) }}
              aria-pressed={index === picked}
              aria-disabled={revealed}
              onClick={revealed ? undefined : () => onPick(index)}
            >
              <span class="quiz-letter">{right ? <Icon name="check" /> : String.fromCharCode(65 + index)}</span>
              <span class="quiz-text">
                <Inline text={localized(choice.text)} />
                {right && <span class="spoken">{t.lesson.theAnswer}</span>}
              </span>
              {chose !== undefined && <span class="quiz-tally">{`${chose} · ${percent(chose / votes)}`}</span>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
