import { toneOf } from "./labels";
import type { Key } from "./legend";
import { handoffMark, look, rules } from "./look";
import { isHold } from "./paint-lane";
import { handoffArrows, markRuns } from "./paint-marks";
import type { Picture, Shown } from "./picture";

/** The classes that take room enough to be seen in a row, each with its tone. */
function classesIn({ lane, profile }: Shown, { time, layout }: Picture, scale: number): [number, number][] {
  const least = rules.thinnestHold * scale;
  const wide = (klass: number) => (profile.means.get(klass) ?? 0) * (time.near(layout.end_ns) - time.left) >= least;
  const spans = profile.spans
    .filter(({ start, end }) => end > time.range.start && start < time.range.end)
    .filter((span) => isHold(lane, span) || (span.class > 0 && time.near(span.end) - time.near(span.start) >= least))
    .map((span): [number, number] => [span.class, toneOf(lane, layout, span)]);
  const blended = [...profile.shares.keys()].filter(wide);
  return [...spans, ...blended.map((klass): [number, number] => [klass, toneOf(lane, layout)])];
}

/** The key to just what can be seen in a picture. */
export function keyOfPicture(picture: Picture, scale: number): Key {
  const { rows, time, layout } = picture;
  const classes = (kind: string) => {
    const all = rows.filter(({ lane }) => lane.kind === kind).flatMap((row) => classesIn(row, picture, scale));
    return [...new Map(all.map((pair) => [pair.join(), pair])).values()].sort();
  };
  const marks = rows
    .flatMap((row) => markRuns(row, time))
    .filter(({ form, instants }) => form === "density" || instants.length > 0)
    .map(({ mark }) => look.marks.indexOf(mark));
  if (handoffArrows(picture, scale).length > 0) marks.push(handoffMark);
  return {
    origin: layout.meta.origin,
    states: classes("thread"),
    uses: classes("core"),
    marks: [...new Set(marks)].sort(),
    sampled: rows.some(({ lane }) => lane.kind === "load"),
  };
}
