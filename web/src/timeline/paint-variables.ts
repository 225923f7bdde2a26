// The lanes of shared variables: their values, what those should be, and the writes that lost an update.
import { compact, count } from "../format";
import { t } from "../i18n";
import type { Meta, StaleWrite, VariableSeries } from "../wire";
import type { Brush } from "./brush";
import { nameHeight, type Box } from "./geometry";
import type { Hit } from "./hover";
import { threadName } from "./labels";
import { paintNamed, rules, threadPaint, word } from "./look";
import type { Picture } from "./picture";
import { exactTime } from "./ticks";

/** A shared variable's lane. Its series is missing until the server has it. */
export interface VariableLane {
  path: string;
  series?: VariableSeries;
}

/** Maps a value to a height in its lane. */
type Height = (value: number) => number;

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

function isObject(path: string, { objects }: Meta): boolean {
  return !!objects?.some(({ name }) => name === path);
}

function nameOf({ path, series }: VariableLane, meta: Meta): string {
  if (isObject(path, meta)) return word("references", path);
  return series?.length ? `len(${path})` : path;
}

/** What the values should be, if that is not what they are. */
function expectedOf({ expected, value }: VariableSeries): number[] | undefined {
  return expected?.some((level, i) => level !== value[i]) ? expected : undefined;
}

/** Writes on the lane's own fill, ending at x. */
function paintValue(brush: Brush, text: string, x: number, y: number, colour: string, size: 12 | 14 = 12): void {
  const { scale, theme } = brush;
  const width = brush.measure(text, size, 700) + 8 * scale;
  brush.box(
    paintNamed("none").fill[theme],
    x - width,
    y - (size / 2 + 1) * scale,
    width,
    (size + 2) * scale,
    3 * scale,
  );
  brush.text(text, x - width + 4 * scale, y, { colour, size, weight: 700 });
}

/** A line of steps, each in the colour of the thread that wrote it. */
function paintSteps(brush: Brush, { time, layout }: Picture, series: VariableSeries, y: Height, width: number): void {
  const { context, theme } = brush;
  const paths = new Map<number, Path2D>();
  series.t_ns.forEach((at, i) => {
    const [x, value = 0, tone = 0] = [time.near(at, 20), series.value[i], layout.tones[series.thread[i] ?? -1]];
    const path = paths.get(tone) ?? new Path2D();
    paths.set(tone, path);
    path.moveTo(x, y(series.value[i - 1] ?? value));
    for (const level of [series.low[i], series.high[i], value]) path.lineTo(x, y(level ?? value));
    path.lineTo(time.near(series.t_ns[i + 1] ?? layout.end_ns, 20), y(value));
  });
  for (const [tone, path] of paths) {
    const strokeStyle = (tone ? threadPaint(tone) : paintNamed("python")).fill[theme];
    Object.assign(context, { strokeStyle, lineWidth: width, lineJoin: "round", lineCap: "round" });
    context.stroke(path);
  }
}

/** A dot at each write that has room or lost an update, and the value after it where that fits. */
function paintWrites(brush: Brush, { time, layout }: Picture, series: VariableSeries, y: Height): void {
  const { scale, theme } = brush;
  const roomFor = (dots: number) => dots * rules.dotRoom * scale < time.right - time.left;
  const [sparse, fewLost] = [roomFor(series.t_ns.length), roomFor(series.lost.filter(Boolean).length)];
  series.t_ns.forEach((at, i) => {
    const [x, value = 0, thread = -1] = [time.near(at, 20), series.value[i], series.thread[i]];
    const [text, next] = [valueText(value), series.t_ns[i + 1]];
    const end = Math.max(x, time.left) + brush.measure(text, 12, 700) + 16 * scale;
    if (next !== undefined && end + 4 * scale < time.near(next))
      paintValue(brush, text, end, y(value), brush.colour("text"));
    if (!series.lost[i] && !(sparse && thread >= 0)) return;
    const colour = series.lost[i] ? brush.colour("bad") : threadPaint(layout.tones[thread]).fill[theme];
    const radius = (sparse || fewLost ? 4.5 : 1.5) * scale;
    brush.box(colour, x - radius, y(value) - radius, 2 * radius, 2 * radius, radius);
  });
}

/** The stale writes whose read and write are both marked. */
function markedStale({ stale = [], touches = [] }: VariableSeries): StaleWrite[] {
  return stale.filter(({ write }) => touches.some(({ t_ns, write: writes }) => writes && t_ns === write.t_ns));
}

/** Marks each end of the line from a read to its stale write, and says how much that wiped out. */
function paintStale(brush: Brush, { time }: Picture, box: Box, series: VariableSeries, y: Height): void {
  const { scale } = brush;
  const bad = brush.colour("bad");
  const first = series.lost.indexOf(true);
  if (first >= 0 && !series.stale && series.t_ns.length * rules.holdRoom * scale < time.right - time.left) {
    const x = time.near(series.t_ns[first] ?? 0) - brush.measure(word("changeLost"), 13, 700) - 20 * scale;
    const level = Math.max(
      y(series.value[first] ?? 0) - 18 * scale,
      y(Math.max(...series.high, ...(series.expected ?? []))),
    );
    brush.tag(word("changeLost"), Math.max(x, time.left), level, bad);
  }
  const taken: number[] = [];
  for (const { read, write, overwritten } of markedStale(series)) {
    const [from, to, level] = [time.near(read.t_ns, 20), time.near(write.t_ns, 20), y(read.value)];
    brush.box(bad, from - 4.5 * scale, level - 4.5 * scale, 9 * scale, 9 * scale, 4.5 * scale);
    brush.box(brush.colour("surface"), from - 2.5 * scale, level - 2.5 * scale, 5 * scale, 5 * scale, 2.5 * scale);
    const [top, bottom] = [y(overwritten), y(write.value)];
    brush.box(bad, to - 1.5 * scale, Math.min(top, bottom), 3 * scale, Math.abs(bottom - top));
    const text = word("lostBy", valueText(Math.abs(overwritten - read.value)));
    const width = brush.measure(text, 13, 700) + 20 * scale;
    const x = to + width < time.right - 60 * scale ? to + 7 * scale : to - width;
    if (taken.some((other) => Math.abs(other - x) < width)) continue;
    taken.push(x);
    const above = Math.min((top + bottom) / 2, level - 14 * scale);
    brush.tag(text, x, above < box.top + 10 * scale ? level + 18 * scale : above, bad);
  }
}

function paintSeries(brush: Brush, picture: Picture, box: Box, series: VariableSeries): void {
  const { time, layout } = picture;
  const { scale } = brush;
  const tall = box.height > 56 * scale;
  const expected = tall ? expectedOf(series) : undefined;
  const levels = [...series.low, ...series.high, ...(expected ?? [])];
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const room = box.height - (tall ? 26 : 14) * scale;
  const y: Height = (value) =>
    box.top + box.height / 2 + (high > low ? ((low + high) / 2 - value) / (high - low) : 0) * room;
  const end = time.near(layout.end_ns);
  if (low < 0 && high > 0) {
    brush.box(brush.colour("box"), time.left, y(0), end - time.left, scale);
    paintValue(brush, "0", time.left + 20 * scale, y(0), brush.colour("muted"));
  }
  if (expected) {
    const path = new Path2D();
    expected.forEach((level, i) => {
      path.lineTo(time.near(series.t_ns[i] ?? 0, 20), y(level));
      // The steps of a crowd would hide the dashes.
      if (expected.length * rules.dotRoom < end - time.left)
        path.lineTo(time.near(series.t_ns[i + 1] ?? layout.end_ns, 20), y(level));
    });
    path.lineTo(end, y(expected.at(-1) ?? 0));
    brush.dashed(path, brush.colour("muted"), 1.75 * scale);
  }
  for (const { read, write } of tall ? markedStale(series) : []) {
    const path = new Path2D(`M${time.near(read.t_ns, 20)} ${y(read.value) + 3 * scale}H${time.near(write.t_ns, 20)}`);
    brush.dashed(path, brush.colour("bad"), 2 * scale);
  }
  paintSteps(brush, picture, series, y, (tall ? 2.5 : 1.75) * scale);
  paintWrites(brush, picture, series, y);
  if (tall) paintStale(brush, picture, box, series, y);

  paintLast(brush, picture, series, y, tall);
}

/** Whether several threads write often, so that an update might have been lost. */
function hasRivals({ thread }: VariableSeries): boolean {
  return [...new Set(thread)].filter((one) => thread.indexOf(one) !== thread.lastIndexOf(one)).length > 1;
}

/** The last value matters most, so it is written at the end with what it should be. */
function paintLast(brush: Brush, { time, layout }: Picture, series: VariableSeries, y: Height, tall: boolean): void {
  const { scale } = brush;
  const [last, should] = [series.value.at(-1), tall ? series.expected?.at(-1) : undefined];
  const x = time.near(layout.end_ns) - 3 * scale;
  if (last === undefined) return;
  if (should !== undefined && should !== last) {
    const apart = Math.max(18 * scale - Math.abs(y(should) - y(last)), 0) * Math.sign(should - last);
    paintValue(brush, valueText(last), x, y(last) + apart / 2, brush.colour("bad"), 14);
    paintValue(brush, word("shouldBe", valueText(should)), x, y(should) - apart / 2, brush.colour("text"), 14);
    return;
  }
  const safe = should === last && !expectedOf(series) && !isObject(series.path, layout.meta) && hasRivals(series);
  const text = safe ? word("nothingLost", valueText(last)) : valueText(last);
  paintValue(brush, text, x, y(last), brush.colour("text"), tall ? 14 : 12);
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
    const room = (geometry.narrow ? geometry.right : geometry.left) - 18 * scale;
    const name = nameOf(lane, layout.meta);
    const split = name.lastIndexOf(" ");
    const wraps = !geometry.narrow && split > 0 && brush.measure(name, 13, 650) > room;
    const lines = wraps ? [name.slice(0, split), name.slice(split + 1)] : [name];
    const [x, y] = geometry.narrow ? [0, box.top - (nameHeight * scale) / 2] : [14 * scale, box.top + box.height / 2];
    lines.forEach((line, i) =>
      brush.text(brush.fit(line, room, 13, 650), x, y + (i - (lines.length - 1) / 2) * 15 * scale, {
        colour: brush.colour("text"),
        size: 13,
        weight: 650,
        rim: geometry.narrow,
      }),
    );
  });
}

/** On a thread's lane, joins each marked read to the stale write that came of it. */
export function paintStaleJoins(brush: Brush, { variables, rows, time }: Picture): void {
  const { scale } = brush;
  for (const { read, write } of variables.flatMap(({ series }) => (series ? markedStale(series) : []))) {
    const row = rows.find(({ lane }) => lane.kind === "thread" && !lane.members && lane.index === write.thread);
    if (!row || row.band === 0) continue;
    const path = new Path2D(`M${time.near(read.t_ns)} ${row.top - 2 * scale}H${time.near(write.t_ns)}`);
    brush.dashed(path, brush.colour("bad"), 2 * scale);
  }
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
  const title = `${nameOf(lane, layout.meta)} = ${value}`;
  if (thread < 0) return { tip: { title, text: [] } };
  const [writer, should = value] = [threadName(layout.meta, thread), lane.series.expected?.[i]];
  const text = [
    line > 0 ? t.program.writtenBy(writer, line) : writer,
    lane.series.lost[i] ? t.program.lostWrite : "",
    should === value ? "" : word("shouldBe", valueText(should)),
  ];
  return { tip: { title, text, footnote: exactTime(t_ns, 1) }, code: { t_ns, thread, line } };
}
