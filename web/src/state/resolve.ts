import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import type { About, Lesson, View } from "../wire";
import { formatAddress, type Address, type Framing, type Subject } from "./address";
import type { Source } from "./track";

export const firstLesson = "thrashing";

/** What an address stands for. */
export interface Scene {
  lesson?: Lesson;
  sources: Source[];
  framing: Framing;
}

export async function resolve(api: Api, about: () => Promise<About>, address: Address): Promise<Scene> {
  if (address.subjects) {
    const [lesson, ...sources] = await Promise.all([
      // The experiment is whole without the words of a lesson that this server lacks.
      address.lesson === undefined ? undefined : api.lesson(address.lesson).catch(unlessRefused),
      ...address.subjects.map((subject) => sourceOf(api, address, subject)),
    ]);
    return { lesson, sources, framing: address };
  }
  const lesson = api.lesson(address.lesson ?? firstLesson);
  // Asking for both at once saves a round trip before the first picture.
  const { input } = address.lesson === undefined ? await about() : {};
  if (input?.run) return { sources: [{ kind: "recording", id: input.run }], framing: address };
  if (!input?.experiment) return lessonScene(api, await lesson, address);
  return { sources: [{ kind: "model", parsed: await api.parse(input.experiment) }], framing: address };
}

async function lessonScene(api: Api, lesson: Lesson, address: Address): Promise<Scene> {
  const beat = typeof address.slide === "number" ? lesson.beats[address.slide - 1] : undefined;
  const variant = lesson.variants.find(({ id }) => id === (beat?.variant ?? address.variant)) ?? lesson.variants[0];
  if (!variant) throw new Refusal({ code: "failed", message: `the lesson ${lesson.id} has no experiment` });
  const sources: Source[] = [{ kind: "model", parsed: await api.parse(variant.experiment) }];
  const framing = framingOf(beat?.view ?? variant.view);
  // An address that names a view or a moment keeps it, and plays only if it says so.
  const own = address.view ?? address.playhead;
  return {
    lesson,
    sources,
    framing: own === undefined ? framing : { ...framing, speed: undefined, play: undefined, ...address },
  };
}

async function sourceOf(api: Api, { format, model }: Address, subject: Subject): Promise<Source> {
  if ("recording" in subject) return { kind: "recording", id: subject.recording };
  return { kind: "model", parsed: await api.link(formatAddress({ format, model, subjects: [subject] })) };
}

function framingOf({ from_ns, to_ns, speed }: View): Framing {
  return { view: to_ns > from_ns ? { start: from_ns, end: to_ns } : undefined, speed, play: "loop" };
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** It is a folder, or has gone since it was chosen. */
function unreadable(): never {
  throw new Refusal(ownProblem("that cannot be read as a file", "无法把它作为文件读取"));
}

export async function sourceOfFile(api: Api, file: File): Promise<Source> {
  // JSON is both a form of experiment and other tools' form of trace. An experiment has steps, but so has our own export.
  const head = await file
    .slice(0, 1 << 16)
    .text()
    .catch(unreadable);
  const hasOnlySteps = /"steps"\s*:/i.test(head) && !/"(otherData|traceEvents)"\s*:\s*[[{]/.test(head);
  const isExperiment = /\.ya?ml$/i.test(file.name) || (/\.json$/i.test(file.name) && hasOnlySteps);
  if (isExperiment) return { kind: "model", parsed: await api.parse(file) };
  return { kind: "recording", id: (await api.upload(file)).id };
}
