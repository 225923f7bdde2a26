import { useState } from "preact/hooks";
import { compact, count, functionName, percent, seconds } from "../format";
import { localized, t } from "../i18n";
import type { Track } from "../state/track";
import { useAnswer } from "../state/use-answer";
import { Origin } from "../tracks/origin";
import { Table } from "../ui/table";
import type { Diff, FunctionChange, JobsChange, Side } from "../wire";

const rowsAtFirst = 8;
const weights = ["caused", "waited", "held", "native", "blocked"] as const;

/** What changed from one recording to another, as `gilscope diff` gives it. */
export function RecordingDiff({ before, after }: { before: Track; after: Track }) {
  const [a, b] = [before, after].map(({ run, result }) => result.value && run.value);
  const diff = useAnswer<Diff>(a && b && `${a.url}/diff/${b.id}`);
  if (diff === null || before.problem.value || after.problem.value) return <p class="muted">{t.diff.failed}</p>;
  if (!diff) return <p class="muted">{t.diagnosis.judging}</p>;
  return (
    <section class="diff" aria-label={t.compare.table}>
      <div class="diff-sides">
        <Verdict label={t.diff.before} side={diff.before} track={before} />
        <Verdict label={t.diff.after} side={diff.after} track={after} />
      </div>
      <JobsTable label={t.diff.handler} changes={diff.handlers} />
      <JobsTable label={t.diff.group} changes={diff.groups} />
      <Functions changes={diff.functions} />
      <p class="small muted">{t.diff.means}</p>
    </section>
  );
}

function Verdict({ label, side, track }: { label: string; side: Side; track: Track }) {
  return (
    <div>
      <div class="row">
        <span class="eyebrow">{label}</span>
        <Origin track={track} />
      </div>
      <b>{localized(side.title)}</b>
      <p class="small muted">{t.diff.facts(seconds(side.length_s), side.waiting.toFixed(2))}</p>
    </div>
  );
}

function Name({ name, file }: { name: string; file?: string }) {
  return (
    <span title={name}>
      {file ? functionName(name) : name} <span class="small muted">{file}</span>
    </span>
  );
}

/** A figure of both sides. A change of a quarter or more stands out. */
function change(before: number | undefined, after: number | undefined, format: (value: number) => string) {
  const [from, to] = [before, after].map((value) => (value === undefined ? "–" : format(value)));
  const [a, b] = [before ?? 0, after ?? 0];
  const notable =
    before !== undefined && after !== undefined && format(a) !== format(b) && Math.abs(a - b) >= Math.max(a, b) / 4;
  return (
    <span class="diff-change" data-way={notable ? (b > a ? "up" : "down") : undefined}>
      {from} → <b>{to}</b>
    </span>
  );
}

function Rows({ head, rows }: { head: [string, ...string[]]; rows: Parameters<typeof Table>[0]["rows"] }) {
  const [whole, setWhole] = useState(false);
  if (rows.length === 0) return null;
  return (
    <div>
      <Table label={head[0]} head={head} rows={whole ? rows : rows.slice(0, rowsAtFirst)} />
      {!whole && rows.length > rowsAtFirst && (
        <button type="button" class="button quiet" onClick={() => setWhole(true)}>
          {t.summary.showAll(count(rows.length))}
        </button>
      )}
    </div>
  );
}

function JobsTable({ label, changes }: { label: string; changes: JobsChange[] }) {
  const rows = changes.map(({ name, file, before, after }) => [
    <Name key="name" name={name} file={file} />,
    change(before?.rate, after?.rate, compact),
    change(before?.mean_s, after?.mean_s, seconds),
    change(before?.p99_s, after?.p99_s, seconds),
    change(before?.gil_share, after?.gil_share, percent),
  ]);
  return <Rows head={[label, t.diff.rate, t.diff.mean, "p99", t.diagnosis.gil]} rows={rows} />;
}

function Functions({ changes }: { changes: FunctionChange[] }) {
  const rows = changes
    .filter(({ before, after }) =>
      Object.values({ ...before })
        .concat(Object.values({ ...after }))
        .some((s) => s >= 5e-4),
    )
    .map(({ function: name, file, before, after }) => [
      <Name key="name" name={name || t.flame.libraries} file={file} />,
      ...weights.map((weight) => {
        const [a, b] = [before, after].map((times) => times && 1000 * (times[`${weight}_s`] ?? 0));
        return change(a, b, count);
      }),
    ]);
  return <Rows head={[t.diff.function, ...weights.map((weight) => t.flame[`${weight}Title`])]} rows={rows} />;
}
