// What a Python program adds to a timeline: when a line ran, and the values of shared variables.
import { compact, count } from "../format";
import { t } from "../i18n";
import type { VariableSeries, Visits } from "../wire";
import type { Brush } from "./brush";
import { nameHeight, type Box } from "./geometry";
import type { Hit } from "./hover";
import { threadName } from "./labels";
import { paintNamed, threadPaint } from "./look";
import type { Picture } from "./picture";
import { exactTime } from "./ticks";

/** A shared variable's lane. Its series is missing until the server has it. */
export interface VariableLane {
  path: string;
  series?: VariableSeries;
}

/** A line that takes nanoseconds must still be seen. */
const leastVisitWidth = 4;
/** Writes that are closer than this, on average, get no dots. */
const dotRoom = 9;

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

function boxOf({ geometry, variables }: Picture, index: number, scale: number): Box {
  const height = geometry.variables.height / variables.length;
  const above = (5 + (geometry.narrow ? nameHeight : 0)) * scale;
  return {
    top: Math.round(geometry.variables.top + index * height + above),
    height: Math.round(height - above - scale),
  };
}

function valueText(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e9 ? count(value) : compact(value);
}

function nameOf({ path, series }: VariableLane): string {
  return series?.length ? `len(${path})` : path;
}

/** A line of steps, with a dot in its thread's colour at each write, and the value after it where there is room. */
function paintSeries(brush: Brush, { time, layout }: Picture, box: Box, series: VariableSeries): void {
  const { context, scale, theme } = brush;
  const [low, high] = [Math.min(...series.low), Math.max(...series.high)];
  const y = (value: number) =>
    box.top + box.height / 2 + (high > low ? ((low + high) / 2 - value) / (high - low) : 0) * (box.height - 14 * scale);
  const points = series.t_ns.map((at, i) => ({
    x: time.near(at, 20),
    until: time.near(series.t_ns[i + 1] ?? layout.end_ns, 20),
    value: series.value[i] ?? 0,
    thread: series.thread[i] ?? -1,
    i,
  }));
  Object.assign(context, { strokeStyle: brush.colour("accent"), lineWidth: 1.75 * scale, lineJoin: "round" });
  context.beginPath();
  for (const { x, until, value, i } of points) {
    for (const level of [series.low[i], series.high[i], value]) context.lineTo(x, y(level ?? value));
    context.lineTo(until, y(value));
  }
  context.stroke();

  const sparse = points.length * dotRoom * scale < time.right - time.left;
  for (const { x, until, value, thread, i } of points) {
    const [text, from] = [valueText(value), Math.max(x, time.left)];
    const width = brush.measure(text, 12, 600) + 8 * scale;
    const fits = Math.min(until, time.right) - from > width + 12 * scale;
    // The last value matters most, so it goes before its write if there is no room after.
    if (fits || i === points.length - 1) {
      const left = fits ? from + 8 * scale : Math.min(from, time.right) - width - 6 * scale;
      brush.box(paintNamed("none").fill[theme], left, y(value) - 7 * scale, width, 14 * scale);
      brush.text(text, left + 4 * scale, y(value), { colour: brush.colour("text"), weight: 600 });
    }
    if (!series.lost[i] && !(sparse && thread >= 0)) continue;
    const colour = series.lost[i] ? brush.colour("bad") : threadPaint(layout.tones[thread]).fill[theme];
    const radius = (sparse ? 4.5 : 2.5) * scale;
    brush.box(colour, x - radius, y(value) - radius, 2 * radius, 2 * radius, radius);
  }
}

export function paintVariables(brush: Brush, picture: Picture): void {
  const { variables, geometry, time, layout } = picture;
  const { scale, theme } = brush;
  variables.forEach((lane, index) => {
    const box = boxOf(picture, index, scale);
    const { series } = lane;
    brush.box(paintNamed("none").fill[theme], time.left, box.top, time.near(layout.end_ns) - time.left, box.height);
    if (series) {
      brush.clipped(time.left, box.top, time.right - time.left, box.height, () =>
        paintSeries(brush, picture, box, series),
      );
    }
    const name = brush.fit(nameOf(lane), (geometry.narrow ? geometry.right : geometry.left) - 18 * scale, 13, 650);
    const [x, y] = geometry.narrow ? [0, box.top - (nameHeight * scale) / 2] : [14 * scale, box.top + box.height / 2];
    brush.text(name, x, y, { colour: brush.colour("accent"), size: 13, weight: 650, rim: geometry.narrow });
  });
}

/** The value at a point of a variable's lane, and the write that made it. A write that is near wins from either side. */
export function variableHit(picture: Picture, scale: number, x: number, y: number): Hit | null {
  const { variables, geometry, time, layout } = picture;
  const lane = variables[Math.floor(((y - geometry.variables.top) / geometry.variables.height) * variables.length)];
  const i = lane?.series?.t_ns.findLastIndex((at) => time.x(at) <= x + 5 * scale) ?? -1;
  if (!lane?.series || i < 0 || x < time.left) return null;
  const [t_ns = 0, value = 0, thread = -1, line = 0] = (["t_ns", "value", "thread", "line"] as const).map(
    (column) => lane.series?.[column][i],
  );
  const title = `${nameOf(lane)} = ${value}`;
  if (thread < 0) return { tip: { title, text: [] } };
  const text = [
    t.program.writtenBy(threadName(layout.meta, thread), line),
    lane.series.lost[i] ? t.program.lostWrite : "",
  ];
  return { tip: { title, text, footnote: exactTime(t_ns, 1) }, code: { t_ns, thread, line } };
}
