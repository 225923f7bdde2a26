import { batch, computed, effect, signal } from "@preact/signals";
import type { Range } from "../timeline/axis";
import type { Session } from "./session";

/** How long a selection must rest before the server is asked about it. */
const settleMs = 60;
/** A run that is still being recorded is asked about again after this, or five times as long as the last answer took. */
const refreshMs = 1500;

/** What the server said, and what it is about. */
export interface Answer<T> {
  body: T;
  url: string;
  scope: "whole" | "so-far" | "range";
  /** Where the range starts, in nanoseconds. */
  start: number;
}

/** Whether to ask the server now and, if not, what becomes of the last answer. */
type Action = "ask" | "keep" | "drop";

/**
 * Keeps one resource of the chosen run, or of the selected range, up to date while anything shows it.
 * The last answer stays until the next one arrives.
 */
export class RunQuery<T extends object> {
  readonly answer = signal<Answer<T>>();
  readonly busy = signal(false);
  readonly failed = signal(false);
  /** True if the run has failed, or the server no longer has it. No answer will come. */
  readonly runIsGone = computed(() => !!this.session.track.value.problem.value);
  private readonly round = signal(0);
  private readonly url = computed(() => this.session.track.value.run.value?.url);
  private readonly done = computed(() => this.session.track.value.progress.value === undefined);
  private readonly action = computed(() => (this.runIsGone.value ? "drop" : this.decide(this.done.value)));
  private readers = 0;
  private stop: (() => void) | undefined;

  constructor(
    private readonly session: Session,
    private readonly resource: string,
    private readonly decide: (done: boolean) => Action,
  ) {}

  /** Returns a function to call when the answer is no longer wanted. */
  watch(): () => void {
    if (this.readers++ === 0) this.stop = effect(() => this.follow());
    return () => {
      if (--this.readers > 0) return;
      this.stop?.();
      if (this.answer.peek()?.scope === "range") this.answer.value = undefined;
    };
  }

  readonly refresh = (): void => {
    this.round.value++;
  };

  private follow(): (() => void) | undefined {
    const { api, axis, track } = this.session;
    const [url, selection, done] = [this.url.value, axis.selection.value, this.done.value, this.round.value];
    const action = this.action.value;
    const otherRecording = this.answer.peek()?.url !== url && !track.value.experiment.value;
    if (action === "drop" || otherRecording) this.answer.value = undefined;
    this.busy.value = action !== "drop" && (!done || !!selection);
    if (!url || action !== "ask") return undefined;

    const scope = selection ? "range" : done ? "whole" : "so-far";
    const abandoned = new AbortController();
    const ask = async () => {
      const began = performance.now();
      const body = await api.attempt<T>(
        `${url}/${this.resource}${selection ? rangeQuery(selection) : ""}`,
        abandoned.signal,
      );
      if (abandoned.signal.aborted) return;
      batch(() => {
        this.answer.value = body && { body, url, scope, start: Math.max(selection?.start ?? 0, 0) };
        this.failed.value = !body;
        this.busy.value = false;
      });
      if (scope === "so-far")
        timer = setTimeout(() => void ask(), Math.max(refreshMs, 5 * (performance.now() - began)));
    };
    let timer = setTimeout(() => void ask(), selection ? settleMs : 0);
    return () => {
      clearTimeout(timer);
      abandoned.abort();
    };
  }
}

export function rangeQuery({ start, end }: Range): string {
  const from = Math.max(Math.floor(start), 0);
  return `?from_ns=${from}&to_ns=${Math.max(Math.ceil(end), from + 1)}`;
}
