import { compact, ifMeasured, seconds } from "../format";
import { localized, t } from "../i18n";
import { Select } from "../ui/select";
import { Table } from "../ui/table";
import type { Advice, Effect, Experiment, Fix } from "../wire";

interface Props {
  advice: Advice;
  thread: string;
  onThread: (name: string) => void;
  onShow: (experiment: Experiment) => void;
}

/** The fixes, best first. Their bars share a logarithmic scale, so that twice as good is always as much longer. */
export function Fixes({ advice, thread, onThread, onShow }: Props) {
  const helpful = advice.fixes.filter(({ helps }) => helps);
  const useless = advice.fixes.filter(({ helps }) => !helps);
  const most = Math.max(2, ...helpful.map(({ effects }) => effects[0]?.gain ?? 1));
  const list = (fixes: Fix[]) => (
    <ol class="whatif-fixes">
      {fixes.map((fix) => (
        <Row key={fix.id} fix={fix} most={most} onShow={() => onShow(fix.experiment)} />
      ))}
    </ol>
  );
  return (
    <section class={advice.match.good ? undefined : "whatif-weak"} aria-label={`${t.whatif.fixesFor} ${advice.for}`}>
      <div class="card-head">
        <div class="row whatif-for">
          <h3 class="eyebrow">{t.whatif.fixesFor}</h3>
          <Select
            label={t.whatif.fixesFor}
            options={advice.match.threads.map(({ name }) => ({ value: name, label: name }))}
            value={thread}
            onChange={onThread}
          />
        </div>
        <span class="badge">{t.whatif.simulated}</span>
      </div>
      {helpful.length > 0 ? list(helpful) : <p class="whatif-none">{t.whatif.none(advice.for)}</p>}
      {useless.length > 0 && (
        <details>
          <summary>{t.whatif.noHelp(useless.length)}</summary>
          {list(useless)}
        </details>
      )}
    </section>
  );
}

function Row({ fix, most, onShow }: { fix: Fix; most: number; onShow: () => void }) {
  const { gain = 1, least = 1 } = fix.effects[0] ?? {};
  const width = (ratio: number) => `${(100 * Math.log(Math.max(ratio, 1))) / Math.log(most)}%`;
  return (
    <li class="whatif-fix">
      <div class="whatif-gain">
        <b>{fix.times}</b>
        <span class="whatif-bar" style={{ "--least": width(least), "--most": width(gain) }} />
      </div>
      <div>
        <h4>{localized(fix.title)}</h4>
        <p class="muted">
          {localized(fix.gain)} <span class={fix.costly ? "whatif-cost" : undefined}>{localized(fix.cost)}</span>
        </p>
        <details>
          <summary>
            <span class="spoken">{t.whatif.how}: </span>
            <code>{fix.code}</code>
          </summary>
          <p>{localized(fix.change)}</p>
          <Table
            label={localized(fix.title)}
            head={[t.whatif.thread, t.whatif.before, t.whatif.after, t.whatif.wait]}
            rows={fix.effects.map((effect) => [
              effect.thread,
              figure(effect, effect.before),
              figure(effect, effect.after),
              `${ifMeasured(effect.wait_p99_before_s, seconds)} → ${ifMeasured(effect.wait_p99_after_s, seconds)}`,
            ])}
          />
        </details>
      </div>
      <button type="button" class="button" aria-label={t.whatif.showMeans(localized(fix.title))} onClick={onShow}>
        {t.whatif.show}
      </button>
    </li>
  );
}

function figure({ measure }: Effect, value: number): string {
  if (measure === "delay") return seconds(value);
  return measure === "work" ? t.whatif.cores(value.toFixed(2)) : t.whatif.perSecond(compact(value));
}
