// What comes of asking the server, and how to tell the reader when it goes wrong.
import { localized, t } from "../i18n";
import { fromServer } from "../i18n/server";
import type { Problem } from "../wire";

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** A problem that the page itself has found. Its message follows the page's language. */
export function ownProblem(say: (messages: typeof t.problems) => string): Problem {
  return Object.defineProperty({ code: "failed", message: "" }, "message", { get: () => say(t.problems) });
}

/** What a proxy answers while its server is down. */
const gatewayFailures = [502, 503, 504];

/** Passes a successful response on. Any failure other than a Refusal means that the server could not be reached. */
export async function accepted(response: Response): Promise<Response> {
  const { url, ok, status, headers } = response;
  if (ok) return response;
  if (headers.get("Content-Type")?.startsWith("application/json"))
    throw new Refusal((await response.json()) as Problem);
  if (gatewayFailures.includes(status)) throw new Error(`${url} answered ${status}`);
  throw new Refusal(ownProblem((say) => (status === 413 ? say.tooLargeForProxy : say.answered(status))));
}

/** The problem behind a request's failure. A browser's own words for it help nobody, and are only in English. */
export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : ownProblem((say) => say.unreachable);
}

/** Places a problem by its setting's name alone, for a reader who does not see the text. */
export function withoutLine(problem: Problem): Problem {
  const { code, path, cause, cause_zh } = problem;
  return cause ? { code, path, cause, cause_zh, message: path ? `${path}: ${cause}` : cause } : problem;
}

/** What is wrong, without where, in the page's language. */
export function causeOf({ cause, cause_zh, message }: Problem): string {
  return cause && cause_zh ? localized({ en: cause, zh: cause_zh }) : fromServer(cause ?? message);
}

/** What is wrong and where, in the page's language. */
export function describe({ message, line, column, path, cause_zh }: Problem): string {
  if (!cause_zh) return fromServer(message);
  const position = line ? t.problems.position(line, column) : "";
  return localized({ en: message, zh: `${position}${path ? `${path}: ` : ""}${cause_zh}` });
}
