// A lecturer's own course. It travels as a JSON file, or packed into an address.
import * as v from "valibot";
import { ownProblem, Refusal } from "../api/reply";
import { t } from "../i18n";
import { textOfFile } from "./file";

const maxParts = 200;
const maxCourseBytes = 1 << 20;
export const maxWords = 1000;
const words = v.pipe(
  v.string(),
  v.maxLength(maxWords, () => t.present.tooLong(maxWords)),
);

const lessonId = v.pipe(words, v.normalize("NFKC"), v.trim(), v.toLowerCase());

/** A lesson, whose captions replace those of its beats unless they are empty. */
const lessonPart = v.strictObject({ lesson: lessonId, captions: v.optional(v.array(words)) });
/** Any picture, by the fragment of its address. */
const ownPart = v.strictObject({ link: v.string(), title: v.optional(words, ""), caption: v.optional(words, "") });
const part = v.lazy((given) => (given instanceof Object && "link" in given ? ownPart : lessonPart));

const course = v.object({
  course: v.picklist([1, "1"], () => t.present.otherFormat),
  parts: v.pipe(
    v.array(part),
    v.maxLength(maxParts, () => t.present.tooManyParts(maxParts)),
  ),
});
const schema = v.pipe(
  v.string(),
  v.parseJson(undefined, ({ received }) => `${t.present.notJSON}: ${received.slice(1, -1)}`),
  course,
);

export type Part = v.InferOutput<typeof schema>["parts"][number];

export function writeCourse(parts: Part[], indent?: number): string {
  return JSON.stringify({ course: 1, parts }, null, indent);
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

/** Rejects with a Refusal that names the place and the cause. */
export async function packCourseFile(file: Blob): Promise<string> {
  try {
    // The limit counts characters, and none takes more than four bytes.
    if (file.size > 4 * maxCourseBytes) throw new Error(t.present.tooLarge(maxCourseBytes));
    return packCourse(readCourse(await textOfFile(file)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(ownProblem(() => t.present.damaged(messageOf(error))));
  }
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
