import type { Address } from "../state/address";
import { ownTitle } from "../state/own-lesson";
import type { Session } from "../state/session";
import type { LessonEntry } from "../wire";
import { progressIn } from "./progress";

export type Entry = Pick<LessonEntry, "id" | "title"> & { look?: LessonEntry["look"]; part?: number };

/** The lessons of the lecturer's course, if the address has one. */
export function courseEntries({ course, lessons, withheld }: Session): Entry[] | undefined {
  return course.value.parts?.flatMap((one, part): Entry | [] => {
    if ("link" in one) return [];
    if ("own" in one) return one.lesson === withheld.value ? [] : { id: one.lesson, title: ownTitle(one.own), part };
    const entry = lessons.value.find(({ id }) => id === one.lesson);
    return entry ? { ...entry, part } : [];
  });
}

/** Where a student goes on in a lesson. One that is done starts again. */
export function resumeAt({ id, part }: Entry): Address {
  const { step, done } = progressIn(id);
  return { lesson: id, part, slide: (done ? undefined : step) ?? "question", alone: true };
}
