import { count, functionName, ifMeasured, seconds } from "../format";
import { t } from "../i18n";
import type { Handler } from "../wire";
import { lengthOf, partyName, SplitBar, SplitLegend, useFew, type Go } from "./parts";

/** Each handler's slowest job, and where its time went. Jobs outside the program's own code go by their threads. */
export function SlowestJobs({ handlers, go }: { handlers: Handler[]; go: Go }) {
  const [shown, toggle] = useFew(handlers, 3);
  if (handlers.length === 0) return null;
  return (
    <section class="diagnosis-jobs" role="group" aria-label={t.diagnosis.slowestJobs}>
      <div class="row">
        <h3 class="eyebrow">{t.diagnosis.slowestJobs}</h3>
        {toggle}
      </div>
      <ol>
        {shown.map(({ function: frame, threads, latency_s, slowest }, index) => (
          <li key={index}>
            <span class="diagnosis-handler" title={partyName(threads)}>
              {frame ? <code>{functionName(frame.function)}</code> : partyName(threads)}{" "}
              <span class="diagnosis-file">
                {latency_s.count > 1
                  ? t.diagnosis.jobs(count(latency_s.count), ifMeasured(latency_s.p50, seconds))
                  : t.diagnosis.oneJob}
              </span>
            </span>
            <SplitBar split={slowest.split} />
            <button
              type="button"
              class="diagnosis-link"
              title={t.diagnosis.goToJob(slowest.thread)}
              onClick={() => go(slowest.range)}
            >
              {seconds(lengthOf(slowest.range))}
            </button>
          </li>
        ))}
      </ol>
      <SplitLegend />
    </section>
  );
}
