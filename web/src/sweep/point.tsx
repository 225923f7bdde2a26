import { ifMeasured } from "../format";
import { t } from "../i18n";
import type { Figure, Point } from "../wire";

/** Why a point's figure is missing, or cannot be taken at its face value. */
export function caveats(point: Point, figure: Figure, seeds: number): string[] {
  const { partial, deadlocks } = point;
  const whyMissing =
    figure.metric === "latency_p99_s" ? t.sweep.noJobFinished : !partial && !deadlocks && t.sweep.notMeasured;
  return [
    deadlocks && (deadlocks < seeds ? t.sweep.someDeadlock(deadlocks, seeds) : t.sweep.deadlock),
    partial && t.sweep.partial,
    figure.runs === 0 && whyMissing,
    figure.runs > 0 && figure.runs < seeds && t.sweep.fromSeeds(figure.runs, seeds),
    figure.at_least && t.sweep.backlog,
  ].filter((caveat) => typeof caveat === "string");
}

interface Props {
  figure: Figure;
  caveats: string[];
  format: (value: number) => string;
  onOpen: () => void;
}

/** A point in the table. */
export function PointButton({ figure, caveats, format, onOpen }: Props) {
  const [least, most] = [ifMeasured(figure.min, format), ifMeasured(figure.max, format)];
  return (
    <button type="button" class="button quiet sweep-point" title={t.sweep.open} onClick={onOpen}>
      {least !== most && <span class="muted small">{`${least} – ${most}`}</span>}
      {caveats.map((caveat) => (
        <span key={caveat} class="badge warn">
          {caveat}
        </span>
      ))}
      {(figure.at_least ? "≥ " : "") + ifMeasured(figure.mean, format)}
    </button>
  );
}
