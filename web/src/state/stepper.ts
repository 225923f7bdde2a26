import { computed, signal } from "@preact/signals";
import type { Stop } from "../wire";
import type { Session } from "./session";

const traceUnits = ["event", "handoff", "finding", "tick"] as const;
const programUnits = ["line", "threadLine"] as const;
export type StepUnit = (typeof traceUnits)[number] | (typeof programUnits)[number];

/** Moves the playhead from one thing that happened to the next. */
export class Stepper {
  readonly units = computed((): readonly StepUnit[] =>
    this.session.program.ran.value === undefined ? traceUnits : [...programUnits, ...traceUnits],
  );
  readonly chosen = signal<StepUnit>();
  readonly unit = computed(
    () => this.units.value.find((unit) => unit === this.chosen.value) ?? this.units.value[0] ?? "event",
  );
  private queue = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** Each step starts from where the last one ended, however fast the key is pressed. With a line or a thread, only that stops it. */
  step(runUrl: string, direction: 1 | -1, line?: number, thread?: number): void {
    const { api, axis, player, program } = this.session;
    player.playing.value = false;
    this.queue = this.queue
      .then(() => {
        const [from, way] = [Math.floor(axis.playhead.value ?? 0), direction > 0 ? "forward" : "back"];
        return api.request<Stop>(`${runUrl}/step?t_ns=${from}&by=${this.by(line, thread)}&dir=${way}`);
      })
      .then(
        ({ t_ns, thread }) => {
          if (t_ns === undefined) return;
          player.seek(t_ns);
          program.thread.value = thread;
        },
        // The page already says when the server cannot be reached.
        () => undefined,
      );
  }

  private by(line: number | undefined, thread: number | undefined): string {
    if (line) return `line&line=${line}${only(thread)}`;
    return this.unit.value === "threadLine" ? `line${only(this.session.program.thread.value)}` : this.unit.value;
  }
}

function only(thread: number | undefined): string {
  return thread === undefined ? "" : `&thread=${thread}`;
}
