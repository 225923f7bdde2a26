import { seconds } from "../format";
import { t } from "../i18n";
import { Icon } from "../ui/icon";
import type { Wait } from "../wire";
import { lengthOf, SiteName, SplitBar, SplitLegend, type Go } from "./parts";

/** The longest wait for the GIL, and the way to it. */
export function Worst({ wait, go }: { wait: Wait; go: Go }) {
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
