import type {
  About,
  Baseline,
  Challenge,
  ChallengeEntry,
  Experiment,
  Lesson,
  LessonEntry,
  Parsed,
  RoomAddress,
  Run,
} from "../wire";
import { accepted, Refusal, withoutLine } from "./reply";
import { transport, type Body } from "./transport";

/** The server's HTTP interface. Every address is relative, so the page works under any path. */
export class Api {
  private readonly answers = new Map<string, Promise<unknown>>();

  /** The secret makes requests the presenter's, who alone is told of a recording, and is answered first. */
  constructor(readonly secret: string | undefined) {}

  about = () => this.request<About>("api/about");
  lessons = () => this.remembered<LessonEntry[]>("api/lessons");
  lesson = (id: string) => this.remembered<Lesson>(`api/lessons/${encodeURIComponent(id)}`);
  challenges = () => this.remembered<ChallengeEntry[]>("api/challenges");
  challenge = (id: string) => this.remembered<Challenge>(`api/challenges/${encodeURIComponent(id)}`);
  link = (fragment: string) => this.remembered<Parsed>("api/link", fragment);
  parse = (experiment: Partial<Experiment> | Blob) =>
    experiment instanceof Blob
      ? this.request<Parsed>("api/parse", experiment)
      : this.request<Parsed>("api/parse", JSON.stringify(experiment)).catch(refuseWithoutLine);
  upload = (trace: Blob) => this.request<Run>("api/traces", trace);
  baseline = (run: Run) => this.request<Baseline>(`${run.url}/baseline`);
  openRoom = () => this.request<RoomAddress>("api/rooms", "");
  download = async (url: string, body?: Body) => (await this.ask(url, body)).blob();

  async request<T>(url: string, body?: Body, signal?: AbortSignal): Promise<T> {
    return (await (await this.ask(url, body, signal)).json()) as T;
  }

  /** Asks for what the page can do without. Any failure gives nothing. */
  attempt<T>(url: string, signal: AbortSignal): Promise<T | undefined> {
    return this.request<T>(url, undefined, signal).catch(() => undefined);
  }

  private async ask(url: string, body?: Body, signal?: AbortSignal): Promise<Response> {
    const headers: HeadersInit = this.secret ? { Authorization: `Bearer ${this.secret}` } : {};
    return accepted(await transport.fetch(url, { headers, body, signal }));
  }

  /** Asks once for what never changes. A failure is forgotten. */
  private remembered<T>(url: string, body?: string): Promise<T> {
    const key = `${url} ${body ?? ""}`;
    let answer = this.answers.get(key) as Promise<T> | undefined;
    if (!answer) {
      answer = this.request<T>(url, body);
      this.answers.set(key, answer);
      answer.catch(() => this.answers.delete(key));
    }
    return answer;
  }
}

/** A line and column mean nothing in JSON that the reader never saw. */
function refuseWithoutLine(error: unknown): never {
  throw error instanceof Refusal ? new Refusal(withoutLine(error.problem)) : error;
}
