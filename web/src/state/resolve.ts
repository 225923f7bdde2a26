import type { Api } from "../api/http";
import { Refusal } from "../api/reply";
import type { About, Challenge, Lesson, Parsed, View } from "../wire";
import { formatAddress, type Address, type Framing, type Recording, type Subject } from "./address";
import type { SavedDocument } from "./document";

export const firstLesson = "thrashing";

/** A run as the browser's history keeps it. Unlike a link, that has room for a whole document. */
export type SavedRun = Recording | { saved: SavedDocument };

/** A run that is ready to be shown. */
export type ResolvedRun = Recording | { parsed: Parsed; name?: string; text?: string; saved?: SavedDocument };

/** What an address stands for. */
export interface Resolved {
  lesson?: Lesson;
  challenge?: Challenge;
  runs: ResolvedRun[];
  framing: Framing;
  /** A variant that the address names and the lesson lacks. */
  unknownVariant?: string;
  /** True if the address compares a run that the server refused. */
  runLeftOut?: boolean;
}

export async function resolve(
  api: Api,
  about: () => Promise<About>,
  address: Address,
  saved?: SavedRun[],
): Promise<Resolved> {
  const subjects = saved ?? address.subjects;
  if (subjects) {
    const [lesson, challenge, ...runs] = await Promise.all([
      // The experiment is whole without the words of a lesson that this server lacks.
      address.lesson === undefined ? undefined : api.lesson(address.lesson).catch(unlessRefused),
      address.challenge === undefined ? undefined : api.challenge(address.challenge).catch(unlessRefused),
      ...subjects.map((subject, index) => {
        const run = runOf(api, address, subject);
        // A link that was cut short among the compared runs still has its first.
        return index > 0 && "token" in subject ? run.catch(unlessFaulty) : run;
      }),
    ]);
    const opened = runs.filter((run) => run !== undefined);
    return { lesson, challenge, runs: opened, framing: address, runLeftOut: opened.length < runs.length };
  }
  if (address.challenge !== undefined) {
    const challenge = await api.challenge(address.challenge);
    return { challenge, runs: [{ parsed: await api.parse(challenge.experiment) }], framing: address };
  }
  const lesson = api.lesson(address.lesson ?? firstLesson);
  // Asking for both at once saves a round trip before the first picture.
  const { input } = address.lesson === undefined ? await about() : {};
  if (input?.run) return { runs: [{ recording: input.run }], framing: address };
  if (!input?.experiment) return resolveLesson(api, await lesson, address);
  const { name, text, experiment } = input;
  return { runs: [{ parsed: await api.parse(experiment), name: text && name, text }], framing: address };
}

async function resolveLesson(api: Api, lesson: Lesson, address: Address): Promise<Resolved> {
  const beat = typeof address.slide === "number" ? lesson.beats[address.slide - 1] : undefined;
  const wanted = beat?.variant ?? address.variant;
  const named = lesson.variants.find(({ id }) => id === wanted?.toLowerCase());
  const variant = named ?? lesson.variants[0];
  if (!variant) throw new Refusal({ code: "failed", message: `the lesson ${lesson.id} has no experiment` });
  const framing = framingOf(beat?.view ?? variant.view);
  // An address that names a view, a moment or a range keeps it, and plays only if it says so.
  const own = address.view ?? address.playhead ?? address.selection;
  return {
    lesson,
    runs: [{ parsed: await api.parse(variant.experiment) }],
    framing: own === undefined ? framing : { ...framing, speed: undefined, play: undefined, ...address },
    unknownVariant: named ? undefined : wanted,
  };
}

async function runOf(api: Api, { format, model }: Address, subject: Subject | SavedRun): Promise<ResolvedRun> {
  if ("recording" in subject) return subject;
  if ("saved" in subject) {
    const { name, text } = subject.saved;
    return { ...subject, name, text, parsed: await api.parse(new Blob([text])) };
  }
  return { parsed: await api.link(formatAddress({ format, model, subjects: [subject] })) };
}

function framingOf({ from_ns, to_ns, speed }: View): Framing {
  return { view: to_ns > from_ns ? { start: from_ns, end: to_ns } : undefined, speed, play: "loop" };
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** A busy server has found no fault in what it refused. */
function unlessFaulty(error: unknown): undefined {
  if (!(error instanceof Refusal) || error.problem.code === "busy") throw error;
}
