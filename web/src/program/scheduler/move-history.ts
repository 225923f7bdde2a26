import { stored } from "../../state/storage";
import type { Experiment } from "../../wire";

/** Each move holds two whole schedules, and the browser's storage is small. */
const keptMoves = 200;
const keptPrograms = 4;

interface Played {
  /** A schedule means another thing in another program, or on another version. */
  key: string;
  moves: { from: string; to: string }[];
}

/** The reader's latest moves, which outlive a reload. A schedule alone does not say where each one began. */
export class MoveHistory {
  private readonly played = stored<Played[]>("sessionStorage", "played", []);

  add(experiment: Experiment, from: string, to: string): void {
    const key = keyOf(experiment);
    const moves = [...this.movesIn(experiment), { from, to }].slice(-keptMoves);
    const others = this.played.value.filter((played) => played.key !== key);
    this.played.value = [...others, { key, moves }].slice(-keptPrograms);
  }

  /** The schedule from which the reader moved to this one. */
  before(experiment: Experiment, schedule: string): string | undefined {
    return this.movesIn(experiment).findLast(({ to }) => to === schedule)?.from;
  }

  private movesIn(experiment: Experiment): Played["moves"] {
    const key = keyOf(experiment);
    return this.played.value.find((played) => played.key === key)?.moves ?? [];
  }
}

function keyOf(experiment: Experiment): string {
  return JSON.stringify({ ...experiment, schedule: undefined });
}
