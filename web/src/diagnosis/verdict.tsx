import { seconds, tied } from "../format";
import { localized, t } from "../i18n";
import { Icon } from "../ui/icon";
import type { Verdict, Wait } from "../wire";
import { lengthOf, SiteName, SplitBar, SplitLegend, type Go, type ViewProps } from "./parts";

function toneOf({ cause, gil }: Verdict): string {
  // Finding no cause is not an all-clear, so it is not green.
  if (cause === "nothing-wrong" || cause === "cannot-tell") return "unsure";
  return gil === "yes" ? "bad" : "warn";
}

/** The plain answer, its evidence, and the way to the worst wait. */
export function VerdictView({ diagnosis: { verdict, worst }, go, children }: ViewProps) {
  return (
    <div class="diagnosis-verdict" data-cause={verdict.cause} data-tone={toneOf(verdict)}>
      <div class="diagnosis-answer">
        <div class="row">
          <span class="eyebrow">{t.diagnosis.verdict}</span>
          {children}
        </div>
        <h2>{localized(verdict.title)}</h2>
        <p>{tied(localized(verdict.text))}</p>
        {verdict.also.map(({ cause, title, text }) => (
          <p key={cause} class="muted">
            <b>{t.diagnosis.also(localized(title))}</b> {tied(localized(text))}
          </p>
        ))}
      </div>
      <ul class="diagnosis-evidence" aria-label={t.diagnosis.evidence}>
        {verdict.evidence.map((line) => (
          <li key={line.en}>{tied(localized(line))}</li>
        ))}
      </ul>
      {worst && <Worst wait={worst} go={go} />}
    </div>
  );
}

function Worst({ wait, go }: { wait: Wait; go: Go }) {
  // The whole stretch of activity is shown unless the wait would be lost in it.
  const view = lengthOf(wait.spell) <= 12 * lengthOf(wait.range) ? wait.spell : wait.range;
  return (
    <div class="diagnosis-worst" role="group" aria-label={t.diagnosis.worst}>
      <div class="diagnosis-worst-wait">
        <button type="button" class="button" title={t.diagnosis.goToWorst} onClick={() => go(view, wait.range.start_s)}>
          <Icon name="fit" />
          {t.diagnosis.worst} <b>{seconds(lengthOf(wait.range))}</b>
        </button>
        <p class="small">
          {wait.holder ? t.diagnosis.waitedBehind(wait.thread, wait.holder) : wait.thread}
          <br />
          {wait.site && <SiteName site={wait.site} />}
        </p>
      </div>
      <div class="diagnosis-activity">
        <p class="small muted">{t.diagnosis.activity(seconds(lengthOf(wait.spell)))}</p>
        <SplitBar split={wait.split} />
        <SplitLegend split={wait.split} />
      </div>
    </div>
  );
}
