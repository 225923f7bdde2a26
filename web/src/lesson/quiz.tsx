import "./lesson.css";
import { percent } from "../format";
import { localized, t } from "../i18n";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import type { Question } from "../wire";

interface Props {
  question: Question;
  picked: number | undefined;
  revealed: boolean;
  /** The choices that are marked right or wrong, each with its reason, even before the answer is revealed. */
  explained?: readonly number[];
  /** The votes of a room for each choice. */
  tally?: number[];
  onPick?: (choice: number) => void;
}

/** A question to predict, and then its answer. */
export function Quiz({ question, picked, revealed, explained = [], tally, onPick }: Props) {
  const votes = tally?.reduce((sum, n) => sum + n, 0) ?? 0;
  return (
    <div class="quiz">
      <p class="quiz-question">
        <Inline text={localized(question.text)} />
      </p>
      <div class="quiz-choices" role="group" aria-label={t.lesson.choices}>
        {question.choices.map((choice, index) => {
          const judged = revealed || explained.includes(index);
          const right = judged && index === question.answer;
          const why = explained.includes(index) && choice.why && localized(choice.why);
          const chose = revealed && votes > 0 ? (tally?.[index] ?? 0) : undefined;
          return (
            <button
              key={index}
              type="button"
              class={`quiz-choice ${right ? "right" : judged ? "wrong" : ""}`}
              style={{ "--share": (chose ?? 0) / (votes || 1) }}
              aria-pressed={index === picked}
              aria-disabled={judged}
              onClick={judged ? undefined : () => onPick?.(index)}
            >
              <span class="quiz-letter">
                {right || explained.includes(index) ? (
                  <Icon name={right ? "check" : "close"} />
                ) : (
                  String.fromCharCode(65 + index)
                )}
              </span>
              <span class="quiz-text">
                <Inline text={localized(choice.text)} />
                {right && <span class="spoken">{t.lesson.theAnswer}</span>}
                {why && (
                  <span class="quiz-why">
                    <Inline text={why} />
                  </span>
                )}
              </span>
              {chose !== undefined && <span class="quiz-tally">{`${chose} · ${percent(chose / votes)}`}</span>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
