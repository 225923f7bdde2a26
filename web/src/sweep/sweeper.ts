import { batch, signal } from "@preact/signals";
import { describe } from "../api/reply";
import { Socket } from "../api/socket";
import type { Message, Point, Request, SweepRequest } from "../wire";

/** Runs one sweep at a time, and gathers its points as they finish. */
export class Sweeper {
  /** The finished points, by their index in the grid. */
  readonly points = signal<ReadonlyMap<number, Point>>(new Map());
  readonly running = signal(false);
  readonly problem = signal<string>();
  /** What in the sweep had no effect. */
  readonly notes = signal<string[]>([]);
  sweep: SweepRequest | undefined;
  private tag = 0;
  private readonly socket = new Socket<Request, Message>("ws", {
    greeting: () => (this.running.value ? this.request() : undefined),
    receive: (message) => {
      if (message.tag !== String(this.tag)) return;
      if (message.type === "point")
        this.points.value = new Map(this.points.value).set(message.point.index, message.point);
      if (message.type === "error") this.problem.value = describe(message);
      if (message.type === "sweep-done") this.notes.value = message.notes ?? [];
      if (message.type === "error" || message.type === "sweep-done") this.running.value = false;
    },
  });

  start(sweep: SweepRequest): void {
    this.sweep = sweep;
    batch(() => {
      this.points.value = new Map();
      this.problem.value = undefined;
      this.notes.value = [];
      this.running.value = true;
    });
    this.socket.send(this.request());
  }

  stop(): void {
    this.running.value = false;
    this.socket.send({ tag: String(++this.tag) });
  }

  close(): void {
    this.socket.close();
  }

  private request(): Request {
    return { sweep: this.sweep, tag: String(++this.tag) };
  }
}
