// What an HTML export says of each of its runs.
import { useSignal } from "@preact/signals";
import { trackLetter } from "../tracks/letter";
import { BlameView } from "../diagnosis/blame";
import { FlameView } from "../diagnosis/flame";
import type { Go } from "../diagnosis/parts";
import { VerdictView } from "../diagnosis/verdict";
import { compact, count, ifMeasured, seconds } from "../format";
import { localized, t } from "../i18n";
import { RunBadges } from "../tracks/origin-badge";
import { findingLabel } from "../timeline";
import { Segmented } from "../ui/segmented";
import { Table } from "../ui/table";
import type { BundledRun, Summary } from "../wire";

const threadsListed = 24;

export function Facts({ run: { layout, summary } }: { run: BundledRun }) {
  const { meta } = layout;
  const facts = [
    meta.python && `Python ${meta.python}`,
    meta.machine,
    seconds(summary.wall_s),
    summary.cores_busy !== undefined && t.exports.coresBusy(compact(summary.cores_busy)),
  ];
  return (
    <>
      <RunBadges meta={meta} partial={summary.partial} />
      <span class="muted export-spread">{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

/** Tells a compared run from the others. */
export function RunHead({ run, index }: { run: BundledRun; index: number }) {
  return (
    <div class="row export-head">
      <h2>
        <b class="track-letter">{trackLetter(index)}</b> {run.name}
      </h2>
      <Facts run={run} />
    </div>
  );
}

export function Notes({ run: { note, summary, note_texts } }: { run: BundledRun }) {
  const traced = note_texts?.map(localized) ?? [];
  return [summary.partial ? t.exports.partial : "", note, ...traced].filter(Boolean).map((text) => (
    <p key={text} class="notice warn">
      {text}
    </p>
  ));
}

/** The findings, then the verdict. That is only about speed, so if it finds nothing it must not seem to deny them. */
export function RunVerdict({ run: { summary, diagnosis }, go }: { run: BundledRun; go: Go }) {
  const found = summary.findings.length > 0;
  return (
    <>
      {found && <Findings summary={summary} go={go} />}
      {!(found && diagnosis.verdict.cause === "nothing-wrong") && (
        <section class="card diagnosis-card">
          <VerdictView diagnosis={diagnosis} go={go}>
            <span class="muted small">{t.exports.speedOnly}</span>
          </VerdictView>
        </section>
      )}
    </>
  );
}

/** The blame and the waits of one run at a time. */
export function Figures({ runs, go }: { runs: BundledRun[]; go: Go }) {
  const chosen = useSignal(0);
  const run = runs[chosen.value];
  if (!run) return null;
  return (
    <>
      <section class="card stack">
        {runs.length > 1 && (
          <div class="row">
            <Segmented
              label={t.exports.figuresOf}
              options={runs.map(({ name }, value) => ({ value, label: `${trackLetter(value)} · ${name}` }))}
              value={chosen.value}
              onChange={(index) => (chosen.value = index)}
            />
          </div>
        )}
        <BlameView key={chosen.value} diagnosis={run.diagnosis} go={go} />
      </section>
      {run.profile.nodes.length > 0 && (
        <section class="card stack">
          <h2>{t.shell.flame}</h2>
          <FlameView key={chosen.value} tree={run.profile} />
        </section>
      )}
      <Threads summary={run.summary} />
    </>
  );
}

function Findings({ summary, go }: { summary: Summary; go: Go }) {
  return (
    <section class="card stack">
      <h2>{t.exports.findings}</h2>
      {summary.findings.map(({ id, kind, focus, texts }) => (
        <p key={id}>
          <button type="button" class="badge bad" onClick={() => go(focus)}>
            {findingLabel(kind)}
          </button>{" "}
          {localized(texts)}
        </p>
      ))}
    </section>
  );
}

function Threads({ summary: { threads } }: { summary: Summary }) {
  const rows = threads
    .slice(0, threadsListed)
    .map(({ name, gil_held_s, gil_wait_s }) => [
      name,
      seconds(gil_held_s),
      seconds(gil_wait_s.total),
      ifMeasured(gil_wait_s.max, seconds),
    ]);
  return (
    <section class="card stack">
      <h2>{t.exports.threads}</h2>
      <Table
        label={t.exports.threads}
        head={[t.exports.thread, t.exports.held, t.exports.waited, t.exports.longest]}
        rows={rows}
      />
      {threads.length > rows.length && <p class="muted">{t.exports.more(count(threads.length - rows.length))}</p>}
    </section>
  );
}
