import { batch, computed, signal } from "@preact/signals";
import { Socket } from "../api/socket";
import { sameProgram } from "../state/experiment";
import type { Session } from "../state/session";
import type { Experiment, Explored, Message, Problem, Request, Ruling, Search } from "../wire";
import { gistOf } from "./rows";

/** One of each way in which Python has switched threads. */
const usualVersions = ["2.7", "3.9", "3.13", "3.14t"];

/** A search, and the latest news of it. */
export type Column = Search & Partial<Explored>;

/** Explores one program at a time, on several versions or as a challenge's mend. */
export class Explorer {
  private static readonly ofSession = new WeakMap<Session, Explorer>();

  readonly columns = signal<Column[]>([]);
  readonly state = signal<"idle" | "running" | "stopped" | "done">("idle");
  readonly problem = signal<Problem>();
  readonly ruling = signal<Ruling>();
  /** A challenge's second test is shown only when it is what a mend fails. */
  readonly shown = computed(() => {
    const seen = this.columns.value.filter(({ unseen }) => !unseen);
    const decides = this.ruling.value?.met === false && seen.every(({ report }) => gistOf(report) !== "fails");
    return decides ? this.columns.value : seen;
  });
  private asked: { experiment: Experiment; challenge: string | undefined } | undefined;
  private socket: Socket<Request, Message> | undefined;

  /** What was found outlives the panel. */
  static of(session: Session): Explorer {
    const explorer = this.ofSession.get(session) ?? new Explorer(session.api.secret);
    this.ofSession.set(session, explorer);
    return explorer;
  }

  private constructor(private readonly secret: string | undefined) {}

  /** Whether its results are of this program. Opening an outcome changes the experiment, but not the results. */
  covers(experiment: Experiment, challenge: string | undefined): boolean {
    if (!this.asked || this.asked.challenge !== challenge) return false;
    return [this.asked, ...this.columns.value].some((one) => sameProgram(one.experiment, experiment));
  }

  start(experiment: Experiment, challenge: string | undefined): void {
    batch(() => {
      this.forget();
      this.state.value = "running";
    });
    this.asked = { experiment, challenge };
    const versions = [...new Set([...usualVersions, experiment.python])].sort(byAge);
    this.socket = new Socket("ws", {
      greeting: () => ({ explore: { experiment, ...(challenge ? { challenge } : { versions }) }, secret: this.secret }),
      receive: (message) => batch(() => this.receive(message)),
    });
  }

  stop(): void {
    if (this.state.value === "running") this.end("stopped");
  }

  /** Drops a search that is under way, so that it starts afresh when it is next wanted. */
  abandon(): void {
    if (this.state.value === "running") this.forget();
  }

  forget(): void {
    this.asked = undefined;
    this.end("idle");
    this.columns.value = [];
    this.problem.value = this.ruling.value = undefined;
  }

  private end(state: Explorer["state"]["value"]): void {
    this.socket?.close();
    this.socket = undefined;
    this.state.value = state;
  }

  private receive(message: Message): void {
    switch (message.type) {
      case "exploring":
        this.columns.value = message.searches;
        break;
      case "explored":
        this.columns.value = this.columns.value.map((one, i) => (i === message.index ? { ...one, ...message } : one));
        break;
      case "explore-done":
        this.ruling.value = message.ruling;
        this.end("done");
        break;
      case "error":
        this.problem.value = message;
        this.end("stopped");
        break;
      default:
    }
  }
}

function byAge(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}
