import { compact, percent } from "../format";
import { localized, t } from "../i18n";
import { saveFile } from "../save";
import { Table } from "../ui/table";
import type { Advice, Experiment, Likeness } from "../wire";

/** Says how far the derived experiment can be trusted. */
export function Replay({ advice, onOpen }: { advice: Advice; onOpen: (experiment: Experiment) => void }) {
  const { match, verdict, notes, yaml = "", experiment } = advice;
  if (!match || !experiment) return <p class="whatif-replay muted">{localized(verdict)}</p>;
  const mean = (threads: number) => threads.toFixed(2);
  return (
    <section class="whatif-replay" aria-label={t.whatif.replay}>
      <div class="card-head">
        <p class={`whatif-verdict ${match.good ? "good" : "warn"}`}>{localized(verdict)}</p>
        <div class="row">
          <button type="button" class="button" onClick={() => onOpen(experiment)}>
            {t.whatif.openExperiment}
          </button>
          <button type="button" class="button quiet" onClick={() => saveFile("derived.yaml", new Blob([yaml]))}>
            {t.whatif.save}
          </button>
        </div>
      </div>
      <details>
        <summary>{t.whatif.details}</summary>
        <Table
          label={t.whatif.details}
          head={[t.whatif.thread, t.whatif.loop, t.whatif.rate, t.whatif.holding, t.whatif.waiting, t.whatif.error]}
          rows={match.threads.map(({ name, count, pace, rate, holding, waiting, error }) => [
            count > 1 ? `${name} ×${count}` : name,
            t.whatif[pace],
            change(rate, compact),
            change(holding, mean),
            change(waiting, mean),
            percent(error),
          ])}
        />
        <p class="muted small">{[t.whatif.replayMeans, ...notes.map(localized)].join(" ")}</p>
      </details>
    </section>
  );
}

function change({ recorded, replayed }: Likeness, format: (figure: number) => string): string {
  return `${format(recorded)} → ${format(replayed)}`;
}
