import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { count, ifMeasured, percent, seconds } from "../format";
import { t } from "../i18n";
import { RunQuery } from "../state/run-query";
import { useSession } from "../state/session";
import { Table } from "../ui/table";
import type { Summary } from "../wire";
import { lateJobs, latency } from "./figures";
import { SelectedRange } from "./summary";

/** A longer table waits to be asked for: a run may have thousands of threads. */
const rowsAtFirst = 12;

const percentiles = ["p50", "p99", "max"] as const;

function Share({ share }: { share: number }) {
  return (
    <span class="share">
      {percent(share)}
      <span class="share-bar" style={{ "--share": share }} />
    </span>
  );
}

/** Each thread's share and waits, each core's time, and each stream's latency. */
export function Tables() {
  const session = useSession();
  // A recording that goes on has no summary of its own yet, so the server is asked for one.
  const growing = useMemo(
    () =>
      new RunQuery<Summary>(session, "summary", (done) =>
        done || session.track.value.experiment.value ? "drop" : "ask",
      ),
    [session],
  );
  useEffect(() => growing.watch(), [growing]);
  const soFar = growing.answer.value;
  const summary = soFar?.body ?? session.summary.value;
  if (!summary) return <p class="muted">{t.summary.pending}</p>;
  const share = (time: number) => (summary.wall_s > 0 ? <Share share={time / summary.wall_s} /> : "–");
  const looped = summary.threads.some(({ loops }) => loops);
  return (
    <div class="stack" aria-busy={session.rangeSummary.busy.value}>
      {soFar && (
        <p class="row">
          <span class="badge">{soFar.scope === "range" ? t.summary.selected : t.diagnosis.soFar}</span>
        </p>
      )}
      {session.rangeSummary.answer.value && (
        <p class="row">
          <b>{t.summary.selected}</b> <SelectedRange />
        </p>
      )}
      <LongTable
        head={[
          t.summary.thread,
          t.summary.holding,
          t.summary.waiting,
          t.summary.medianWait,
          t.summary.p99Wait,
          t.summary.longestWait,
          t.summary.failedWakeups,
          t.summary.turns,
        ]}
        rows={summary.threads.map(({ name, gil_held_s, gil_wait_s, failed_wakeups, loops }) => [
          name,
          share(gil_held_s),
          share(gil_wait_s.total),
          ...percentiles.map((which) => ifMeasured(gil_wait_s[which], seconds)),
          ifMeasured(failed_wakeups, count),
          ifMeasured(looped ? loops : undefined, count),
        ])}
      />
      <LongTable
        head={[t.summary.core, t.summary.python, t.summary.native, t.summary.overhead, t.summary.idle]}
        rows={summary.cores.map((core, index) => [
          String(index),
          ...[core.python_s, core.native_s, core.overhead_s, core.idle_s].map(share),
        ])}
      />
      <LongTable
        head={[
          t.summary.jobs,
          t.summary.finished,
          t.summary.unfinished,
          t.summary.missed,
          t.summary.medianLatency,
          t.summary.p99Latency,
          t.summary.longestLatency,
        ]}
        rows={summary.series.map((series) => [
          series.name,
          count(series.finished),
          ifMeasured(series.unfinished, count),
          lateJobs(series).text,
          ...percentiles.map((which) => latency(series, which).text),
        ])}
      />
    </div>
  );
}

function LongTable({ head, rows }: { head: [string, ...string[]]; rows: ComponentChildren[][] }) {
  const whole = useSignal(false);
  if (rows.length === 0) return null;
  const shown = whole.value ? rows : rows.slice(0, rowsAtFirst);
  return (
    <div>
      <Table label={head[0]} head={head} rows={shown} />
      {shown.length < rows.length && (
        <button type="button" class="button quiet" onClick={() => (whole.value = true)}>
          {t.summary.showAll(count(rows.length))}
        </button>
      )}
    </div>
  );
}
