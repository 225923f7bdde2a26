import { ifMeasured } from "../format";
import type { Figure, Point } from "../wire";
import { t } from "./strings";

/** Why a point's figure is missing, or cannot be taken at its face value. */
export function caveats(point: Point, figure: Figure, seeds: number): string[] {
  const { partial, deadlocks } = point;
  const whyMissing = figure.metric === "latency_p99_s" ? t.noJobFinished : !partial && !deadlocks && t.notMeasured;
  return [
    deadlocks && (deadlocks < seeds ? t.someDeadlock(deadlocks, seeds) : t.deadlock),
    partial && t.partial,
    figure.runs === 0 && whyMissing,
    figure.runs > 0 && figure.runs < seeds && t.fromSeeds(figure.runs, seeds),
    figure.at_least && t.backlog,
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
    <button type="button" class="button quiet sweep-point" title={t.open} onClick={onOpen}>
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
