import { compact, count, ifMeasured, seconds } from "../format";
import { t } from "../i18n";
import type { SeriesSummary, Summary, ThreadSummary } from "../wire";

/** One figure of a run. The same key means the same figure in another run. */
export interface Figure {
  key: string;
  label: string;
  /** What another run is compared with. A figure that was not measured has none, and nor has a mere bound. */
  value: number | undefined;
  text: string;
}

type Reading = Pick<Figure, "value" | "text">;

function exact(value: number | undefined, format: (value: number) => string): Reading {
  return { value, text: ifMeasured(value, format) };
}

function inexact(text: string): Reading {
  return { value: undefined, text };
}

function figure(key: string, label: string, reading: Reading): Figure {
  return { key, label, ...reading };
}

/** The threads of each kind. */
function groupsOf(summary: Summary): Map<string, ThreadSummary[]> {
  const groups = new Map<string, ThreadSummary[]>();
  for (const thread of summary.threads) {
    const name = thread.group || thread.name;
    if (!groups.get(name)?.push(thread)) groups.set(name, [thread]);
  }
  return groups;
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** A run that stuck or was cut short did not get its work done in that time. */
function timeTaken({ ending, partial, wall_s }: Summary): Reading {
  if (ending === "stalled") return inexact(t.summary.stuckAt(seconds(wall_s)));
  return partial ? inexact(`≥ ${seconds(wall_s)}`) : exact(wall_s, seconds);
}

/** Two percentiles that are within this share of each other may be the same. */
const accuracy = 1 / 64;

/** The latency of the finished jobs, unless those that are unfinished have made it longer already. */
export function latency({ latency_s, latency_at_least_s }: SeriesSummary, which: "p50" | "p99" | "max"): Reading {
  const [finished, bound] = [latency_s[which], latency_at_least_s?.[which]];
  const isWorse = bound !== undefined && (finished === undefined || bound > finished * (1 + accuracy));
  return isWorse ? inexact(`≥ ${seconds(bound)}`) : exact(finished, seconds);
}

/** A real program knows only of the jobs that it finished. */
export function lateJobs({ missed, unfinished }: SeriesSummary): Reading {
  return missed !== undefined && unfinished === undefined ? inexact(`≥ ${count(missed)}`) : exact(missed, count);
}

/** Says which jobs were late or not served at all, if any were. No finding tells of that. */
export function jobTrouble(summary: Summary): string | undefined {
  for (const series of summary.series) {
    const { name, arrived, finished, missed } = series;
    if (finished === 0 && arrived !== 0) return t.summary.noneFinished(name);
    if (missed) return t.summary.wereLate(name, lateJobs(series).text);
  }
  return undefined;
}

/** The figures that every run has. */
export function runFigures(summary: Summary): Figure[] {
  const busy = exact(summary.cores_busy, (cores) => cores.toFixed(2));
  return [
    figure("wall", t.summary.time, timeTaken(summary)),
    figure("busy", t.summary.coresBusy, busy),
    figure("handoffs", t.summary.handoffs, exact(summary.handoffs, count)),
    figure("failed", t.summary.failedWakeups, exact(summary.failed_wakeups, count)),
  ];
}

function turnsOf(threads: ThreadSummary[] = []): number | undefined {
  const counted = threads.flatMap(({ loops }) => loops ?? []);
  return counted.length > 0 ? total(counted) : undefined;
}

/** The turns a second of each kind of thread that makes any, here or in `beside`. A run that stuck has no rate. */
export function rates(summary: Summary, beside: Summary[] = []): Figure[] {
  if (summary.ending === "stalled" || summary.wall_s === 0) return [];
  const others = beside.map(groupsOf);
  return [...groupsOf(summary)].flatMap(([name, threads]) => {
    const turns = turnsOf(threads);
    if (turns === undefined || (turns === 0 && !others.some((groups) => turnsOf(groups.get(name))))) return [];
    return figure(`turns ${name}`, t.summary.turnsOf(name), exact(turns / summary.wall_s, compact));
  });
}

/** What became of the program's counters, signals, requests and objects. */
export function outcomes(summary: Summary): Figure[] {
  const expected = new Map(summary.updates.map((counter) => [counter.name, counter.expected]));
  const series = summary.series.filter(({ finished, unfinished }) => finished > 0 || unfinished !== 0);
  const pauses = summary.heaps.flatMap(({ pauses_s }) => pauses_s.max ?? []);
  return [
    ...Object.entries(summary.counters).map(([name, value]) => {
      const due = expected.get(name) ?? value;
      const text = value === due ? count(value) : t.summary.insteadOf(count(value), count(due));
      return figure(`counter ${name}`, name, { value, text });
    }),
    ...summary.signals.map(({ delay_s, handled }, index) =>
      figure(
        `signal ${index}`,
        t.summary.signalDelay,
        handled ? exact(delay_s, seconds) : inexact(t.summary.unhandled),
      ),
    ),
    ...series.map((jobs) => figure(`latency ${jobs.name}`, t.summary.latencyOf(jobs.name), latency(jobs, "p99"))),
    ...(pauses.length > 0 ? [figure("pause", t.summary.longestPause, exact(Math.max(...pauses), seconds))] : []),
    ...series
      .filter(({ missed }) => missed !== undefined)
      .map((jobs) => figure(`late ${jobs.name}`, t.summary.lateOf(jobs.name), lateJobs(jobs))),
  ];
}

/** How long each kind of thread waits for the GIL, as the mean over those of its threads that asked for it. */
export function waits(summary: Summary): Figure[] {
  return [...groupsOf(summary)].flatMap(([name, threads]) =>
    (["p50", "p99"] as const).flatMap((which) => {
      const values = threads.flatMap(({ gil_wait_s }) => gil_wait_s[which] ?? []);
      const label = which === "p50" ? t.summary.medianWaitOf(name) : t.summary.p99WaitOf(name);
      return values.length > 0 ? figure(`${which} ${name}`, label, exact(total(values) / values.length, seconds)) : [];
    }),
  );
}
