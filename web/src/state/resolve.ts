import type { Api } from "../api/http";
import { Refusal } from "../api/reply";
import type { About, Beat, Challenge, Lesson, Parsed, View } from "../wire";
import {
  firstLesson,
  formatAddress,
  type Address,
  type Framing,
  type Place,
  type Recording,
  type Slide,
  type Subject,
} from "./address";
import { courseIn } from "./course";
import type { SavedDocument } from "./document";
import { lessonOf } from "./own-lesson";
import { sameExperiment } from "./experiment";

/** A run as the browser's history keeps it. Unlike a link, that has room for a whole document. */
export type SavedRun = Recording | { saved: SavedDocument };

/** A run that is ready to be shown. */
export type ResolvedRun = Recording | { parsed: Parsed; name?: string; text?: string; saved?: SavedDocument };

type Step = Pick<Place, "welcome" | "slide" | "alone">;

/** What an address stands for. */
export interface Resolved {
  lesson?: Lesson;
  challenge?: Challenge;
  runs: ResolvedRun[];
  framing: Framing;
  /** Where in its lesson the address leads. */
  step?: Step;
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
  const { parts } = courseIn(address.course);
  if (subjects) {
    const [lesson, challenge, ...runs] = await Promise.all([
      // The experiment is whole without the words of a lesson that this server lacks.
      address.lesson === undefined ? undefined : lessonOf(api, address.lesson, parts).catch(unlessRefused),
      address.challenge === undefined ? undefined : api.challenge(address.challenge).catch(unlessRefused),
      ...subjects.map((subject, index) => {
        const run = runOf(api, address, subject);
        // A link that was cut short among the compared runs still has its first.
        return index > 0 && "token" in subject ? run.catch(unlessFaulty) : run;
      }),
    ]);
    const opened = runs.filter((run) => run !== undefined);
    if (lesson && isFormerSlide(lesson, address, opened)) return resolveLesson(api, lesson, { slide: address.slide });
    const runLeftOut = opened.length < runs.length;
    return { lesson, challenge, runs: opened, framing: address, step: stepIn(lesson, address), runLeftOut };
  }
  if (address.challenge !== undefined) {
    const challenge = await api.challenge(address.challenge);
    const runs = [{ parsed: await api.parse(challenge.experiment) }];
    return { challenge, runs, framing: address, step: stepIn(undefined, address) };
  }
  const lesson = lessonOf(api, address.lesson ?? firstLesson, parts);
  // Asking for both at once saves a round trip before the first picture.
  const { input } = address.lesson === undefined ? await about() : {};
  const step = stepIn(undefined, address);
  if (input?.run) return { runs: [{ recording: input.run }], framing: address, step };
  if (!input?.experiment) return resolveLesson(api, await lesson, address);
  const { name, text, experiment } = input;
  return { runs: [{ parsed: await api.parse(experiment), name: text && name, text }], framing: address, step };
}

/** The beat that a slide names, by its id or by its number. */
export function beatOf(lesson: Lesson | undefined, slide: Slide | undefined): Beat | undefined {
  return slide === undefined ? undefined : lesson?.beats.find(({ id, number }) => id === slide || number === slide);
}

/**
 * A link that names a slide by its number may hold the steps that the slide showed when it was made. If the slide now
 * shows a program or two runs, its caption is not true of those steps, so the link opens the slide as it is.
 */
function isFormerSlide(lesson: Lesson, { slide }: Address, [run, ...others]: ResolvedRun[]): boolean {
  const beat = typeof slide === "number" && beatOf(lesson, slide);
  if (!beat || !run || !("parsed" in run) || others.length > 0) return false;
  return lesson.variants.some(
    ({ id, steps, experiment }) =>
      [beat.variant, beat.beside].includes(id) &&
      sameExperiment(steps, run.parsed.experiment) &&
      (experiment.program !== undefined || !!beat.beside),
  );
}

function stepIn(lesson: Lesson | undefined, { welcome, slide, alone }: Address): Step {
  if (welcome && lesson) return { welcome };
  if (slide === "sandbox" || (alone && !lesson && slide !== "free")) return {};
  const beat = beatOf(lesson, slide);
  // A link to a step that its lesson no longer has starts the lesson.
  const known = !!beat || !alone || slide === "explanation" || slide === "challenges" || slide === "free";
  return { slide: beat?.id ?? (known ? slide : "question"), alone };
}

/** An address that asks for no particular picture is the first screen or, with a lesson, its question. */
function openingOf(address: Address): Step | undefined {
  const { welcome, slide, variant, view, playhead, selection, tab, panel, line, variables, embed } = address;
  const wishes = [welcome, slide, variant, view, playhead, selection, tab, panel, line, variables, embed];
  if (wishes.some((wish) => wish !== undefined)) return undefined;
  return address.lesson === undefined ? { welcome: true } : { slide: "question", alone: true };
}

async function resolveLesson(api: Api, lesson: Lesson, address: Address): Promise<Resolved> {
  const step = openingOf(address) ?? stepIn(lesson, address);
  const beat = beatOf(lesson, step.slide);
  const wanted = beat?.variant ?? address.variant;
  const named = lesson.variants.find(({ id }) => id === wanted?.toLowerCase());
  const variant = named ?? lesson.variants[0];
  if (!variant) throw new Refusal({ code: "failed", message: `the lesson ${lesson.id} has no experiment` });
  const shown = [variant, ...lesson.variants.filter(({ id }) => id === beat?.beside)];
  const framing = framingOf(beat?.view ?? variant.view);
  // An address that names a view, a moment or a range keeps it, and plays only if it says so.
  const own = address.view ?? address.playhead ?? address.selection;
  return {
    lesson,
    runs: await Promise.all(shown.map(async ({ experiment }) => ({ parsed: await api.parse(experiment) }))),
    framing: own === undefined ? framing : { ...framing, speed: undefined, play: undefined, ...address },
    step,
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
