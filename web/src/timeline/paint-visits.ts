// When a line of a Python program ran.
import type { Visits } from "../wire";
import type { Brush } from "./brush";
import type { Picture } from "./picture";

/** A line that takes nanoseconds must still be seen. */
const leastVisitWidth = 4;

/** The pixels in which any of some threads was on the line, with those that touch joined. */
function visited({ time }: Picture, visits: Visits, threads: number[], least: number): [number, number][] {
  const stretches = visits.threads
    .filter(({ thread }) => threads.includes(thread))
    .flatMap(({ start, end }) => start.map((from, i) => [time.near(from, least), time.near(end[i] ?? from, least)]))
    .sort(([a = 0], [b = 0]) => a - b);
  const joined: [number, number][] = [];
  for (const [from = 0, to = 0] of stretches) {
    const [last, end] = [joined.at(-1), Math.max(to, from + least)];
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], end);
    else joined.push([from, end]);
  }
  return joined;
}

/** Fades each thread's lane except where it was on the selected line, and underlines those stretches. */
export function paintVisits(brush: Brush, picture: Picture): void {
  const { visits, rows, time } = picture;
  const { scale } = brush;
  if (!visits) return;
  for (const { lane, top, height } of rows.filter(({ lane }) => lane.kind === "thread")) {
    const fade = (from: number, to: number) => brush.box(brush.colour("surface"), from, top, to - from, height, 0, 0.7);
    const threads = (lane.members ?? [lane]).map(({ index }) => index);
    let x = time.left;
    for (const [from, to] of visited(picture, visits, threads, leastVisitWidth * scale)) {
      if (from > x) fade(x, from);
      const thickness = to - from < 3 * leastVisitWidth * scale ? height : 4 * scale;
      brush.box(brush.colour("accent"), from, top + height - thickness, to - from, thickness, 1.5 * scale);
      x = to;
    }
    fade(x, time.right);
  }
}
