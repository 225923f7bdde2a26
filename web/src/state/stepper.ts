import { signal } from "@preact/signals";
import type { Api } from "../api/http";
import type { Axis } from "../timeline";
import type { Stop } from "../wire";
import type { Player } from "./player";

export const stepUnits = ["event", "handoff", "finding", "tick"] as const;
export type StepUnit = (typeof stepUnits)[number];

/** Moves the playhead from one thing that happened to the next. */
export class Stepper {
  readonly unit = signal<StepUnit>("event");
  private queue = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly axis: Axis,
    private readonly player: Player,
  ) {}

  /** Each step starts from where the last one ended, however fast the key is pressed. */
  step(runUrl: string, direction: 1 | -1): void {
    this.player.playing.value = false;
    this.queue = this.queue
      .then(() => {
        const [from, way] = [Math.floor(this.axis.playhead.value ?? 0), direction > 0 ? "forward" : "back"];
        return this.api.request<Stop>(`${runUrl}/step?t_ns=${from}&by=${this.unit.value}&dir=${way}`);
      })
      .then(
        ({ t_ns }) => {
          if (t_ns !== undefined) this.player.seek(t_ns);
        },
        // The page already says when the server cannot be reached.
        () => undefined,
      );
  }
}
