import type { Api } from "./http";
import { Refusal } from "./reply";

const retryMs = 1000;
/** An answer that takes longer than this is slow. */
const slowMs = 250;
/** Questions that never stop rest this many times as long as they took. On one slow core they would starve the run itself. */
const restsPerAnswer = 4;

/** Follows a changing question with one request at a time, so that a slow link still gets answers. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It names what the route answers.
export class Poller<T> {
  private wanted = "";
  private urgent = false;
  private answered: string | undefined;
  private busy = false;
  private stopped = false;
  private endless = false;
  private wake: (() => void) | undefined;
  private request: { url: string; slow: boolean; abort: AbortController } | undefined;

  /** Show gets each answer, or nothing if a request failed. OnSlow hears that one is taking long. */
  constructor(
    private readonly api: Api,
    private readonly restMs: number,
    private readonly show: (answer: T | undefined) => void,
    private readonly onSlow?: () => void,
  ) {}

  /** An urgent question does not wait for a slow answer to another. */
  async want(url: string, urgent = false): Promise<void> {
    [this.wanted, this.urgent] = [url, urgent];
    this.dropIfStale();
    if (this.busy) return;
    this.busy = true;
    while (this.answered !== this.wanted && !this.stopped) {
      const began = performance.now();
      const restMs = await this.ask(this.wanted);
      const moreMs = restsPerAnswer * (performance.now() - began) - restMs;
      await new Promise((resolve) => setTimeout(resolve, restMs));
      if (this.endless && moreMs > 0) await this.restUnlessWoken(moreMs);
    }
    this.busy = false;
  }

  /** Says whether the question will go on changing, as it does while a run plays. */
  setEndless(endless: boolean): void {
    this.endless = endless;
    if (!endless) this.wake?.();
  }

  private restUnlessWoken(ms: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  stop(): void {
    this.stopped = true;
    this.request?.abort.abort();
  }

  private dropIfStale(): void {
    if (this.urgent && this.request?.slow && this.request.url !== this.wanted) this.request.abort.abort();
  }

  /** Returns how long to rest. */
  private async ask(url: string): Promise<number> {
    const request = { url, slow: false, abort: new AbortController() };
    this.request = request;
    const { signal } = request.abort;
    const timer = setTimeout(() => {
      request.slow = true;
      this.onSlow?.();
      this.dropIfStale();
    }, slowMs);
    this.answered = undefined;
    try {
      const answer = await this.api.request<T>(url, undefined, signal);
      this.answered = url;
      if (!this.stopped) this.show(answer);
      return this.restMs;
    } catch (error) {
      if (signal.aborted) return 0;
      // A wrong question stays wrong.
      if (error instanceof Refusal && error.problem.code === "bad-input") this.answered = url;
      this.show(undefined);
      return retryMs;
    } finally {
      clearTimeout(timer);
    }
  }
}
