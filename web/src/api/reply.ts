// What comes of asking the server, and how to tell the reader when it goes wrong.
import { localized, t } from "../i18n";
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

/** Places a problem by its setting's name alone, for a reader who does not see the text. A program is always in view. */
export function withoutLine(problem: Problem): Problem {
  const { code, path, cause_texts } = problem;
  if (!cause_texts || problem.in_program) return problem;
  const place = path ? `${path}: ` : "";
  const texts = Object.fromEntries(
    Object.entries(cause_texts).map(([language, cause = ""]) => [language, place + cause]),
  );
  return { code, path, cause_texts, texts: { ...texts, en: place + cause_texts.en }, message: place + cause_texts.en };
}

/** What is wrong, without where, in the page's language. */
export function causeOf(problem: Problem): string {
  return problem.cause_texts ? localized(problem.cause_texts) : describe(problem);
}

/** What is wrong and where, in the page's language. */
export function describe({ texts, message }: Problem): string {
  return texts ? localized(texts) : message;
}
