import { sameProgram } from "../../state/experiment";
import { stored } from "../../state/storage";
import type { Experiment } from "../../wire";

/** Each move holds two whole schedules, and the browser's storage is small. */
const keptMoves = 200;
const keptPrograms = 4;

interface Played {
  /** A schedule means another thing in another program, or on another version. */
  experiment: Experiment;
  moves: { from: string; to: string }[];
}

/** The reader's latest moves, which outlive a reload. A schedule alone does not say where each one began. */
export class MoveHistory {
  private readonly played = stored<Played[]>("sessionStorage", "played", []);

  add(experiment: Experiment, from: string, to: string): void {
    const moves = [...this.movesIn(experiment), { from, to }].slice(-keptMoves);
    const others = this.played.value.filter((played) => !sameProgram(played.experiment, experiment));
    this.played.value = [...others, { experiment, moves }].slice(-keptPrograms);
  }

  /** The schedule from which the reader moved to this one. */
  before(experiment: Experiment, schedule: string): string | undefined {
    return this.movesIn(experiment).findLast(({ to }) => to === schedule)?.from;
  }

  private movesIn(experiment: Experiment): Played["moves"] {
    return this.played.value.find((played) => sameProgram(played.experiment, experiment))?.moves ?? [];
  }
}
