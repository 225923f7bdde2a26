import { count, duration, ifMeasured, seconds } from "../format";
import { t } from "../i18n";
import { Table } from "../ui/table";
import type { Diagnosis } from "../wire";
import { SplitBar, SplitLegend, tint, useFew, type Go } from "./parts";

/** Bar n holds the waits under 2ⁿ µs. These are where it passes a round figure. */
const ticks = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10].map((ns) => ({ ns, bar: Math.log2(ns / 1e3) + 1 }));
const fewestBars = 16;

/** Each thread's time, and its waits as a histogram. All share one scale of length. */
export function Threads({ diagnosis: { threads, more_threads }, go }: { diagnosis: Diagnosis; go: Go }) {
  const [shown, toggle] = useFew(threads, 8);
  if (threads.length === 0) return null;
  const bars = Math.max(fewestBars, ...threads.map(({ histogram }) => histogram.length + 1));
  const rows = shown.map(({ name, split, histogram, waits_s, longest }) => [
    <span key="name" title={name}>
      {name}
    </span>,
    <SplitBar key="split" split={split} />,
    <Histogram key="waits" counts={histogram} bars={bars} />,
    ifMeasured(waits_s.p50, seconds),
    ifMeasured(waits_s.p99, seconds),
    waits_s.max ? (
      <button type="button" class="diagnosis-link" title={t.diagnosis.goToLongest(name)} onClick={() => go(longest)}>
        {seconds(waits_s.max)}
      </button>
    ) : (
      ifMeasured(waits_s.max, seconds)
    ),
  ]);
  const scale = (
    <>
      {t.diagnosis.waits}
      <span class="diagnosis-ticks" aria-hidden="true">
        {ticks
          .filter(({ bar }, index) => bar < bars - 0.5 && (bars < 22 || index % 3 === 0))
          .map(({ ns, bar }) => (
            <span key={ns} style={{ left: `${(100 * bar) / bars}%` }}>
              {duration(ns)}
            </span>
          ))}
      </span>
    </>
  );
  return (
    <section class="diagnosis-threads">
      <div class="card-head">
        <h3>{t.diagnosis.threads}</h3>
        <SplitLegend />
      </div>
      <Table
        label={t.diagnosis.threads}
        head={[t.diagnosis.thread, t.diagnosis.time, scale, "p50", "p99", t.diagnosis.max]}
        rows={rows}
      />
      {toggle}
      <p class="small muted">
        {t.diagnosis.barsMean} {more_threads > 0 && t.diagnosis.leftOut(count(more_threads))}
      </p>
    </section>
  );
}

function Histogram({ counts, bars }: { counts: number[]; bars: number }) {
  const tallest = Math.log(1 + Math.max(1, ...counts));
  const labels = counts.map((n, bar) => (n > 0 ? t.diagnosis.bar(count(n), duration(1e3 * 2 ** bar)) : ""));
  return (
    <span
      class="diagnosis-histogram"
      role="img"
      aria-label={`${t.diagnosis.waits}: ${labels.filter(Boolean).join(", ")}`}
      style={{ ...tint("waiting-gil"), "--bars": bars }}
    >
      {counts.map((n, bar) => (
        <i key={bar} title={labels[bar]} style={{ height: `${(100 * Math.log(1 + n)) / tallest}%` }} />
      ))}
    </span>
  );
}
