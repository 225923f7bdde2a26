// A lecturer's own course. It travels as a JSON file, or packed into an address.
import * as v from "valibot";
import { t } from "../i18n";
import type { Beat } from "../wire";
import { maxVariables } from "./address";

const format = 2;
const maxParts = 200;
export const maxCourseBytes = 1 << 20;
export const maxWords = 1000;
export const maxProse = 10_000;
export const maxChoices = 6;
export const maxSlides = 30;
/** An id also names a room's poll, which the server limits. */
const maxIdLength = 40;

const upTo = (length: number) =>
  v.pipe(
    v.string(),
    v.maxLength(length, () => t.present.tooLong(length)),
  );
const words = upTo(maxWords);
const idUpTo = (length: number) => v.pipe(upTo(length), v.normalize("NFKC"), v.trim(), v.toLowerCase());

/** Words by language. A plain string is taken for English, which every reader gets who lacks their own. */
const textUpTo = (length: number) =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((given) => (typeof given === "string" ? { en: given } : given)),
      v.record(v.string(), upTo(length)),
    ),
    {},
  );
const text = textUpTo(maxWords);

const listOf = <T extends v.GenericSchema>(item: T, least: number, most: number) => {
  const message = () => t.present.badCount(least, most);
  return v.pipe(v.array(item), v.minLength(least, message), v.maxLength(most, message));
};
const only = <T extends v.ObjectEntries>(entries: T) =>
  v.strictObject(entries, ({ expected }) =>
    expected === "never" ? t.present.onlyKeys(Object.keys(entries)) : t.present.misfit,
  );

const question = v.pipe(
  only({ text, choices: listOf(only({ text, why: text }), 2, maxChoices), answer: v.number() }),
  v.check(
    ({ choices, answer }) => answer in choices,
    () => t.present.badAnswer,
  ),
);
const nanoseconds = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const ownSlide = only({
  caption: text,
  /** Keys of an experiment, which only the server checks. */
  settings: v.optional(v.record(v.string(), v.unknown()), {}),
  /** In place of the lesson's. */
  program: v.optional(v.string()),
  view: v.optional(v.strictTuple([nanoseconds, nanoseconds])),
  variables: v.optional(listOf(words, 0, maxVariables)),
});
const ownLesson = only({
  title: text,
  program: v.string(),
  question,
  slides: listOf(ownSlide, 1, maxSlides),
  explanation: textUpTo(maxProse),
  try: text,
});

/** By the beat's id or its number. Format 1 has a list, in the order of the numbers. */
const captions = v.pipe(
  v.unknown(),
  v.transform((given) =>
    Array.isArray(given) ? Object.fromEntries(given.map((caption, index) => [index + 1, caption])) : given,
  ),
  v.record(v.string(), words),
);

/** A lesson, whose captions replace those of its beats unless they are empty. */
const lessonPart = v.strictObject({ lesson: idUpTo(maxWords), captions: v.optional(captions) });
/** A lesson that the lecturer wrote. */
const ownPart = v.strictObject({ lesson: idUpTo(maxIdLength), own: ownLesson });
/** Any picture, by the fragment of its address. */
const linkPart = v.strictObject({ link: v.string(), title: v.optional(words, ""), caption: v.optional(words, "") });
const part = v.lazy((given) => {
  const has = (key: string) => given instanceof Object && key in given;
  return has("link") ? linkPart : has("own") ? ownPart : lessonPart;
});

const course = v.object({
  course: v.picklist([1, "1", format, String(format)], () => t.present.otherFormat),
  parts: v.pipe(
    v.array(part),
    v.maxLength(maxParts, () => t.present.tooManyParts(maxParts)),
    v.check(
      (parts) => parts.every((one) => !("own" in one) || ownPartOf(parts, one.lesson) === one),
      () => t.present.sameId,
    ),
  ),
});
const schema = v.pipe(
  v.string(),
  v.parseJson(undefined, ({ received }) => `${t.present.notJSON}: ${received.slice(1, -1)}`),
  course,
);

export type LessonPart = v.InferOutput<typeof lessonPart>;
export type OwnPart = v.InferOutput<typeof ownPart>;
export type OwnLesson = OwnPart["own"];
export type OwnSlide = OwnLesson["slides"][number];
export type OwnText = OwnLesson["title"];
export type Part = LessonPart | OwnPart | v.InferOutput<typeof linkPart>;

export function ownPartOf(parts: Part[], id: string | undefined): OwnPart | undefined {
  return parts.filter((part) => "own" in part).find(({ lesson }) => lesson === id);
}

export function captionOf({ captions }: LessonPart, { id, number }: Pick<Beat, "id" | "number">): string {
  const key = [id, String(number)].find((key) => captions && Object.hasOwn(captions, key));
  return (key && captions?.[key]) ?? "";
}

export function writeCourse(parts: Part[], indent?: number): string {
  return JSON.stringify({ course: format, parts }, null, indent);
}

/** Throws an error that names the place and the cause. */
export function readCourse(text: string): Part[] {
  if (text.length > maxCourseBytes) throw new Error(t.present.tooLarge(maxCourseBytes));
  const result = v.safeParse(schema, text, {
    message: ({ expected }) => (expected === "never" ? t.present.unknownKey : t.present.misfit),
  });
  if (result.success) return result.output.parts;
  const [issue] = result.issues;
  throw new Error(`${v.getDotPath(issue) ?? "course"}: ${issue.message}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Throws, as readCourse does, rather than pack a course that could not be unpacked. */
export function packCourse(parts: Part[]): string {
  const text = writeCourse(parts);
  readCourse(text);
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpackCourse(packed: string): Part[] {
  let bytes: string;
  try {
    bytes = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    throw new Error(t.present.notJSON);
  }
  return readCourse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
}

/** The parts of an address's course, if it has one, or else why they cannot be read. */
export function courseIn(packed: string | undefined): { parts?: Part[]; damage?: string } {
  try {
    return packed === undefined ? {} : { parts: unpackCourse(packed) };
  } catch (error) {
    return { damage: messageOf(error) };
  }
}
