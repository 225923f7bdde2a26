import { percent } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Frame, type Subject } from "./parts";

/** More cores than this have bars with no words. */
const maxNamed = 8;

const mean = (shares: number[]) => shares.reduce((sum, share) => sum + share, 0) / Math.max(shares.length, 1);
// Sums of doubles miss 1 by a hair, which must not read as ">99%".
const share = (part: number) => percent(Math.round(part * 1e3) / 1e3);

/** The simulated machine as a system monitor shows it: the load in all, its history, and that of each core. */
export function Meter({ track, timeNs }: Subject) {
  const usage = useSession().program.replayOf(track).usage.value.answer;
  const bins = usage?.cores[0]?.length;
  if (!usage || !bins) return null;
  // Before anything has played, it sums up the whole view, as the lanes do.
  const played = Math.min(Math.ceil(((timeNs - usage.from_ns) / (usage.to_ns - usage.from_ns)) * bins), bins);
  const past = usage.cores.map((core) => core.slice(0, played > 0 ? played : bins));
  const loads = past.map(mean);
  const history = (past[0] ?? []).map((_, bin) => mean(past.map((core) => core[bin] ?? 0)));
  const outline = history.map((load, bin) => `V${100 - 100 * load}H${bin + 1}`).join("");
  const named = loads.length <= maxNamed;
  return (
    <Frame kind="meter" title={t.figures.meter} means={t.figures.meterMeans}>
      <div class="meter-total">
        <b>{share(mean(loads))}</b>
        <svg viewBox={`0 0 ${bins} 100`} preserveAspectRatio="none" aria-hidden="true">
          <path d={`M0 100${outline}V100z`} />
        </svg>
      </div>
      <ol class="meter-cores" data-named={named} data-many={loads.length > 4}>
        {loads.map((load, core) => (
          <li key={core} aria-label={`${t.explain.core(core)}: ${share(load)}`}>
            {named && <span>{t.explain.core(core)}</span>}
            <i style={{ "--load": `${100 * load}%` }} />
            {named && <b>{share(load)}</b>}
          </li>
        ))}
      </ol>
    </Frame>
  );
}
