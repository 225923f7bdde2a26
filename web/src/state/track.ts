import { batch, computed, signal } from "@preact/signals";
import type { Api } from "../api/http";
import { Socket } from "../api/socket";
import { SocketFeed } from "../api/socket-feed";
import { Store } from "../timeline";
import type {
  Baseline,
  Experiment,
  Finding,
  HostLoad,
  Message,
  Parsed,
  Problem,
  Request,
  Run,
  Summary,
  Text,
} from "../wire";

/** What a track shows: a simulation, a recording that the server holds, or a real run that is yet to start. */
export type Source =
  | { kind: "model"; parsed: Parsed }
  | { kind: "recording"; id: string }
  | { kind: "real"; engine: string; experiment: Experiment };

/**
 * One run on the timeline, followed over a socket of its own, which also keeps it
 * in the server's cache. The last run's picture and figures stay until the next one's arrive.
 */
export class Track {
  readonly source = signal<Source>();
  readonly experiment = computed(() =>
    this.source.value?.kind === "model" ? this.source.value.parsed.experiment : undefined,
  );
  readonly run = signal<Run>();
  readonly tiles = signal<Store | null>(null);
  readonly meta = computed(() => this.run.value?.meta ?? this.tiles.value?.layout.value?.meta);
  readonly findings = signal<Finding[]>([]);
  readonly summary = signal<Summary>();
  readonly baseline = signal<Baseline>();
  readonly notes = signal<Text[]>([]);
  /** The share of the run that is computed, or undefined once it is over. Until then the summary is the last run's. */
  readonly progress = signal<number>();
  /** The summary, if it is of the run that is shown. */
  readonly result = computed(() => (this.progress.value === undefined ? this.summary.value : undefined));
  readonly problem = signal<Problem>();
  readonly hostLoad = signal<HostLoad>();
  /** How busy the machine was as a real run began, if that left the run short of cores. */
  readonly priorLoad = signal<number>();
  readonly socket: Socket<Request, Message>;
  private tag = 0;
  private feed: SocketFeed | undefined;

  constructor(private readonly api: Api) {
    this.socket = new Socket("ws", { greeting: () => this.request(), receive: (message) => this.receive(message) });
    this.socket.lost.subscribe((lost) => {
      if (lost) this.feed?.lose();
    });
  }

  show(source: Source): void {
    if (sameSource(source, this.source.peek()) && !this.problem.peek()) return;
    batch(() => {
      this.source.value = source;
      this.progress.value = 0;
      this.priorLoad.value = undefined;
    });
    this.socket.send(this.request());
  }

  close(): void {
    this.socket.close();
  }

  /** A subscription says what the page holds, so after a lost connection the page can simply ask again. */
  private request(): Request | undefined {
    const source = this.source.peek();
    const common = { tag: String(++this.tag), ...SocketFeed.opening, secret: this.api.secret };
    this.feed?.suspend();
    this.problem.value = undefined;
    switch (source?.kind) {
      case undefined:
        return undefined;
      case "model":
        return { ...common, run: source.parsed.experiment };
      case "recording":
        return { ...common, open: source.id };
      case "real":
        return { ...common, run: source.experiment, engine: source.engine };
    }
  }

  private receive(message: Message): void {
    if (message.type === "host-load") this.hostLoad.value = message;
    else if (message.tag === String(this.tag)) batch(() => this.apply(message));
  }

  private apply(message: Message): void {
    switch (message.type) {
      case "run":
        this.begin(message.run);
        break;
      case "progress":
        if (this.progress.value !== undefined) this.progress.value = message.share;
        break;
      case "layout":
      case "extent":
      case "tile":
        this.feed?.receive(message);
        break;
      case "finding":
        this.findings.value = [...this.findings.value.filter(({ id }) => id !== message.finding.id), message.finding];
        break;
      case "done":
        this.finish(message.summary, message.note_texts ?? []);
        break;
      case "error":
        this.problem.value = message;
        this.progress.value = this.summary.value = this.run.value = undefined;
        this.feed?.suspend();
        this.feed = undefined;
        this.tiles.value = null;
        this.findings.value = this.notes.value = [];
        break;
      default:
    }
  }

  private begin(run: Run): void {
    // From here on it is a recording, so that neither a reconnection nor a link starts it again.
    if (this.source.value?.kind === "real") this.source.value = { kind: "recording", id: run.id };
    if (run.id !== this.run.value?.id) {
      this.feed = new SocketFeed((request) => this.socket.send(request));
      this.tiles.value = new Store(this.feed);
      this.findings.value = [];
    }
    this.notes.value = run.note_texts ?? [];
    this.run.value = run;
  }

  private finish(summary: Summary, notes: Text[]): void {
    this.summary.value = summary;
    this.findings.value = summary.findings;
    this.notes.value = notes;
    this.progress.value = this.baseline.value = undefined;
    const run = this.run.value;
    if (!run || !this.experiment.value) return;
    this.api.baseline(run).then(
      (baseline) => {
        if (this.summary.value === summary) this.baseline.value = baseline;
      },
      // The summary simply leaves that figure out.
      () => undefined,
    );
  }
}

function sameSource(a: Source, b: Source | undefined): boolean {
  if (a.kind === "model") return b?.kind === "model" && a.parsed.yaml === b.parsed.yaml;
  return a.kind === "recording" && b?.kind === "recording" && a.id === b.id;
}
