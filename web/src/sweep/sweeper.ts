import { batch, effect, signal } from "@preact/signals";
import { Socket } from "../api/socket";
import type { Sweep } from "../state/address";
import type { Session } from "../state/session";
import type { Axis, Experiment, Message, Point, Problem, Request, Text } from "../wire";

function gridOf({ axes, seeds }: Sweep): string {
  return JSON.stringify([axes, seeds]);
}

/** Runs one sweep at a time, and gathers its points as they finish. */
export class Sweeper {
  private static readonly ofSession = new WeakMap<Session, Sweeper>();

  /** The values that the server found in what was typed. They come with the first point. */
  readonly axes = signal<Axis[]>([]);
  /** The finished points, by their index in the grid. */
  readonly points = signal<ReadonlyMap<number, Point>>(new Map());
  readonly running = signal(false);
  readonly problem = signal<Problem>();
  /** What in the sweep had no effect. */
  readonly notes = signal<Text[]>([]);
  private started: { experiment: Experiment; grid: string } | undefined;
  private socket: Socket<Request, Message> | undefined;

  /** A session's sweep outlives its tab, until the address has no sweep any more. */
  static of(session: Session): Sweeper {
    const known = this.ofSession.get(session);
    if (known) return known;
    const sweeper = new Sweeper();
    this.ofSession.set(session, sweeper);
    effect(() => {
      if (!session.place.value.sweep) sweeper.reset();
    });
    return sweeper;
  }

  /** Whether it has run this already. Opening one of its points changes the experiment, but not the sweep. */
  covers(experiment: Experiment, sweep: Sweep): boolean {
    if (this.started?.grid !== gridOf(sweep)) return false;
    const text = JSON.stringify(experiment);
    return [this.started, ...this.points.value.values()].some((run) => JSON.stringify(run.experiment) === text);
  }

  start(experiment: Experiment, sweep: Sweep): void {
    this.reset();
    this.started = { experiment, grid: gridOf(sweep) };
    this.running.value = true;
    const axes = sweep.axes.map((axis) => ({ ...axis, values: [] }));
    // The times of a chosen schedule are not worth plotting.
    const ordinary = { ...experiment, schedule: undefined };
    this.socket = new Socket("ws", {
      greeting: () => ({ sweep: { experiment: ordinary, axes, seeds: sweep.seeds } }),
      receive: (message) => this.receive(message),
    });
  }

  stop(): void {
    this.socket?.close();
    this.running.value = false;
  }

  private reset(): void {
    this.started = undefined;
    batch(() => {
      this.stop();
      this.axes.value = [];
      this.points.value = new Map();
      this.problem.value = undefined;
      this.notes.value = [];
    });
  }

  private receive(message: Message): void {
    if (message.type === "point") {
      if (message.axes) this.axes.value = message.axes;
      this.points.value = new Map(this.points.value).set(message.point.index, message.point);
    }
    if (message.type === "error") this.problem.value = message;
    if (message.type === "sweep-done") this.notes.value = message.note_texts ?? [];
    if (message.type === "error" || message.type === "sweep-done") this.stop();
  }
}
