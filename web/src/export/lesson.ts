import { plainShow } from "../lesson/sandbox-show";
import { stopsOf } from "../present/deck";
import type { Session } from "../state/session";
import type { Lesson } from "../wire";

/** A lesson with what the course adds to its slides. A slide that would show the whole program's page gets a picture. */
export function lessonAsTaught(lesson: Lesson, { course, place }: Session): Lesson {
  const parts = course.value.parts ?? [];
  const part = [parts[place.value.part ?? -1], ...parts].find(
    (one) => one && "lesson" in one && one.lesson === lesson.id,
  );
  const stops = stopsOf(lesson, part);
  const beats = lesson.beats.map((beat) => {
    const { caption, variables } = stops.find(({ slide }) => slide === beat.id) ?? {};
    const show = beat.show ?? { ...plainShow, variables: variables && [...variables] };
    return { ...beat, show, caption: caption ? { en: caption } : beat.caption };
  });
  return { ...lesson, beats };
}
