// How far a student has come in each lesson. It never leaves their browser.
import { sharedByTabs } from "../state/storage";

export interface LessonProgress {
  /** The choices that they made, in order. */
  picks?: number[];
  /** The step at which they stopped. */
  step?: string;
  done?: boolean;
}

/** The lesson that was read last comes last. */
const all = sharedByTabs<Partial<Record<string, LessonProgress>>>("lessons", {});

export function progressIn(lesson: string): LessonProgress {
  return (Object.hasOwn(all.value, lesson) ? all.value[lesson] : undefined) ?? {};
}

export function noteProgress(lesson: string, change: LessonProgress): void {
  const { [lesson]: known, ...others } = all.peek();
  all.value = { ...others, [lesson]: { ...known, ...change } };
}

export function forgetProgress(): void {
  all.value = {};
}

/** Of some lessons, the one that was read last. */
export function lastRead<T extends { id: string }>(lessons: readonly T[]): T | undefined {
  return Object.keys(all.value)
    .flatMap((read) => lessons.find(({ id }) => id === read) ?? [])
    .at(-1);
}

/** Of some lessons in order, the one to go on with: the last one read or, if that is done, the next that is not. */
export function lessonToResume<T extends { id: string }>(lessons: readonly T[]): T | undefined {
  const last = lastRead(lessons);
  const from = last ? lessons.indexOf(last) : 0;
  return [...lessons.slice(from), ...lessons].find(({ id }) => !progressIn(id).done);
}
