import type { Question } from "../api/transport";
import type { Problem, SiteManifest } from "../wire";
import type { FromWorker, ToWorker } from "./protocol";

/** How long a failure to start stands. Otherwise each question that the page repeats would start a download. */
const retryMs = 3000;

/** Hears what comes of a request or a socket. It gets a problem if the engine fails, and then nothing more. */
export type Listener = (event: Extract<FromWorker, { id: number }> | { type: "problem"; problem: Problem }) => void;

/** The page's end of the worker that runs gilscope's handlers. It starts when first needed, and again after a crash. */
export class Engine {
  state: "stopped" | "loading" | "ready" = "stopped";
  /** Are called at each change of state. */
  readonly watchers = new Set<() => void>();
  private worker: Worker | undefined;
  private unsent: ToWorker[] = [];
  private readonly listeners = new Map<number, Listener>();
  private lastId = 0;
  private notBefore = 0;

  constructor(private readonly site: SiteManifest) {}

  start(): void {
    if (this.state !== "stopped") return;
    this.change("loading");
    setTimeout(() => this.launch(), this.notBefore - performance.now());
  }

  /** Starts it, and waits until it is ready or has failed. */
  async settled(): Promise<void> {
    this.start();
    if (this.state === "ready") return;
    await new Promise<void>((resolve) => {
      const once = () => {
        this.watchers.delete(once);
        resolve();
      };
      this.watchers.add(once);
    });
  }

  async fetch(url: string, { body, signal }: Question): Promise<Response> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = () => {
        this.stop(id);
        reject(signal?.reason as Error);
      };
      const id = this.call({ type: "ask", url, body }, (event) => {
        signal?.removeEventListener("abort", abort);
        if (event.type === "answer") resolve(responseOf(event));
        else resolve(refusal(event.type === "problem" ? event.problem : this.site.stopped));
      });
      signal?.addEventListener("abort", abort);
    });
  }

  /** Returns the socket's id. */
  talk(url: string, listener: Listener): number {
    return this.call({ type: "talk", url }, listener);
  }

  send(id: number, text: string): void {
    this.post({ type: "send", id, text });
  }

  stop(id: number): void {
    if (this.listeners.delete(id)) this.post({ type: "stop", id });
  }

  private call(request: { type: "ask" | "talk"; url: string; body?: Question["body"] }, listener: Listener): number {
    const id = ++this.lastId;
    this.listeners.set(id, listener);
    this.post({ ...request, id });
    return id;
  }

  private post(message: ToWorker): void {
    if (this.state === "ready") this.worker?.postMessage(message);
    else this.unsent.push(message);
    this.start();
  }

  private launch(): void {
    const { build, engine, decoder, worker } = this.site;
    const whole = (file: string) => new URL(file, location.href).href;
    this.worker = new Worker(worker);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      this.fail();
    };
    this.worker.postMessage({
      type: "start",
      build,
      engine: whole(engine),
      decoder: whole(decoder),
    } satisfies ToWorker);
  }

  private receive(message: FromWorker): void {
    if (message.type === "failed") {
      this.fail();
      return;
    }
    if (message.type === "ready") {
      for (const waiting of this.unsent.splice(0)) this.worker?.postMessage(waiting);
      this.change("ready");
      return;
    }
    const listener = this.listeners.get(message.id);
    if (message.type !== "message") this.listeners.delete(message.id);
    listener?.(message);
  }

  private fail(): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    const crashed = this.state === "ready";
    const listeners = [...this.listeners.values()];
    this.listeners.clear();
    this.worker = undefined;
    this.unsent = [];
    this.notBefore = crashed ? 0 : performance.now() + retryMs;
    this.change("stopped");
    const problem = crashed ? this.site.stopped : this.site.not_started;
    for (const listener of listeners) listener({ type: "problem", problem });
  }

  private change(state: Engine["state"]): void {
    this.state = state;
    for (const watcher of this.watchers) watcher();
  }
}

function responseOf({ status, mediaType, pieces }: Extract<FromWorker, { type: "answer" }>): Response {
  // Most answers are one piece, and a Blob would take it through another process.
  return new Response(pieces.length > 1 ? new Blob(pieces) : pieces[0], {
    status,
    headers: { "Content-Type": mediaType },
  });
}

export function refusal(problem: Problem): Response {
  return new Response(JSON.stringify(problem), { status: 500, headers: { "Content-Type": "application/json" } });
}
