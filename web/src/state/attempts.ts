import { batch, signal, type Signal } from "@preact/signals";
import { problemOf, Refusal } from "../api/reply";
import type { Problem } from "../wire";

/** Changes that need the server's help. Only the latest one is made. */
export class Attempts {
  readonly waiting = signal(false);
  private turn = 0;
  private unsent: (() => void) | undefined;

  constructor(
    private readonly problem: Signal<Problem | undefined>,
    private readonly isServerLost: () => boolean,
  ) {}

  /** Prepares a change, and makes it unless a later one has been asked for. */
  async make(prepare: () => Promise<() => void>): Promise<void> {
    const turn = ++this.turn;
    this.unsent = undefined;
    this.waiting.value = true;
    let outcome: () => void;
    try {
      const commit = await prepare();
      outcome = () => {
        this.problem.value = undefined;
        commit();
      };
    } catch (error) {
      outcome = () => {
        if (error instanceof Refusal) return void (this.problem.value = error.problem);
        this.unsent = () => void this.make(prepare);
        if (!this.isServerLost()) this.problem.value = problemOf(error);
      };
    }
    if (turn !== this.turn) return;
    batch(() => {
      this.waiting.value = false;
      outcome();
    });
  }

  /** Tries the latest change again, if it did not reach the server. */
  retry(): void {
    this.unsent?.();
  }
}
