import type { Api } from "./http";
import { Refusal } from "./reply";

const retryMs = 1000;

/** Follows a changing question with one request at a time, so that a slow link still gets answers. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It names what the route answers.
export class Poller<T extends object> {
  private wanted = "";
  private answered: string | undefined;
  private busy = false;
  private readonly stopped = new AbortController();

  /** Show gets each answer, or nothing if a request failed. An answer that has only its `progress` is asked for again. */
  constructor(
    private readonly api: Api,
    private readonly restMs: number,
    private readonly show: (answer: T | undefined) => void,
  ) {}

  async want(url: string): Promise<void> {
    this.wanted = url;
    if (this.busy) return;
    this.busy = true;
    while (this.answered !== this.wanted && !this.stopped.signal.aborted) {
      const restMs = await this.ask(this.wanted);
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    this.busy = false;
  }

  stop(): void {
    this.stopped.abort();
  }

  /** Returns how long to rest. */
  private async ask(url: string): Promise<number> {
    const { signal } = this.stopped;
    try {
      const answer = await this.api.request<T>(url, undefined, signal);
      this.answered = "progress" in answer ? undefined : url;
      if (!signal.aborted) this.show(answer);
      return this.restMs;
    } catch (error) {
      // A wrong question stays wrong.
      this.answered = error instanceof Refusal && error.problem.code === "bad-input" ? url : undefined;
      if (!signal.aborted) this.show(undefined);
      return retryMs;
    }
  }
}
