import { localized } from "../i18n";
import type { Lesson } from "../wire";

/** A program with those of its comments that are a lesson's in the reader's language. Each line keeps its number. */
export function withLocalComments(program: string, lesson: Lesson | undefined): string {
  const comments = new Map<string, string>();
  for (const { listing } of lesson?.variants ?? []) {
    const local = localized(listing).split("\n");
    listing.en.split("\n").forEach((line, index) => {
      if (local[index] && local[index] !== line) comments.set(commentOf(line), commentOf(local[index]));
    });
  }
  return program.replace(/#.*/g, (comment) => comments.get(comment) ?? comment);
}

/** From the first # on. */
export function commentOf(line: string): string {
  return /#.*/.exec(line)?.[0] ?? "";
}
