import { count } from "../format";
import type { Brush } from "./brush";
import { className, spanLabels, toneOf } from "./labels";
import { paintOf, rules, word } from "./look";
import { stackOrder } from "./paint-lane";
import { showsLevels, type Profile } from "./profile";
import type { Picture, Shown } from "./picture";

/** Writes the first of the labels that a stretch has room for. On a slide, a tall lane has room for two lines. */
function paintLabel(
  brush: Brush,
  { time, show }: Picture,
  row: Shown,
  stretch: Profile["plateaus"][number],
  tone: number,
  labels: () => string[],
): void {
  const { scale, theme } = brush;
  const size = row.height >= 34 * scale ? 13 : 12;
  const from = time.near(stretch.start);
  const room = time.near(stretch.end) - from - 10 * scale;
  if (stretch.class === 0 || room < 7 * scale) return;
  const wraps = show && row.height >= rules.twoLabelHeight * scale;
  const lines = labels()
    .flatMap((label) => (wraps ? [[label], label.split(/ · (.*)/, 2)] : [[label]]))
    .find((lines) => lines.every((line) => line && brush.measure(line, size, 600) <= room));
  if (!lines) return;
  const width = Math.max(...lines.map((line) => brush.measure(line, size, 600)));
  const paint = paintOf(row.lane.kind, showsLevels(row.lane) ? 0 : stretch.class, tone);
  const [x, y] = [from + Math.min(8 * scale, (room - width) / 2 + 5 * scale), row.top + row.height / 2];
  const tall = Math.min((3 + 16 * lines.length) * scale, row.height);
  if (paint.pattern || showsLevels(row.lane))
    brush.box(paint.fill[theme], x - 4 * scale, y - tall / 2, width + 8 * scale, tall, 4 * scale);
  lines.forEach((line, i) =>
    brush.text(line, x, y + (i - (lines.length - 1) / 2) * 16 * scale, {
      colour: paint.text[theme],
      size,
      weight: 600,
    }),
  );
}

/** Names the layers of a blend at the left of the view, where they are thick and steady enough to write on. */
function paintLayerLabels(brush: Brush, { time, layout }: Picture, row: Shown): void {
  const { scale, theme } = brush;
  const { lane, profile } = row;
  const [start, end] = [time.time(time.left + 8 * scale), time.time(time.left + 130 * scale)];
  const taken = [...profile.spans, ...profile.plateaus].some((other) => other.end > start && other.start < end);
  if (showsLevels(lane) || taken || (lane.kind === "core" && lane.members)) return;
  let floor = row.top + row.height;
  for (const klass of stackOrder(lane, profile)) {
    const shares = profile.shares.get(klass)?.subarray(profile.cells.at(start), profile.cells.at(end)) ?? [];
    const mean = [...shares].reduce((sum, share) => sum + share / shares.length, 0);
    const thickness = mean * row.height;
    floor -= thickness;
    if (thickness < 12 * scale || Math.min(...shares) < mean * 0.4) continue;
    const paint = paintOf(lane.kind, klass, toneOf(lane, layout));
    const text = brush.fit(className(lane, klass, layout), 122 * scale, 12, 600);
    const [x, y] = [time.left + 8 * scale, floor + thickness / 2];
    brush.box(
      paint.fill[theme],
      x - 4 * scale,
      y - 7 * scale,
      brush.measure(text, 12, 600) + 8 * scale,
      14 * scale,
      3 * scale,
    );
    brush.text(text, x, y, { colour: paint.text[theme], weight: 600 });
  }
}

/** Names each thick layer of a fold of threads where it is thickest, with the most threads that are in it at once. */
function paintCrowdLabels(brush: Brush, { time, layout }: Picture, row: Shown): void {
  const { scale, theme } = brush;
  const { lane, profile } = row;
  const floors = new Float64Array(profile.cells.count);
  for (const klass of stackOrder(lane, profile)) {
    const shares = profile.shares.get(klass) ?? new Float64Array();
    const peak = Math.max(...shares);
    const level = [...shares.keys()].filter((cell) => (shares[cell] ?? 0) >= peak * 0.97);
    const cell = level[level.length >> 1] ?? 0;
    const y = row.top + row.height * (1 - (floors[cell] ?? 0) - peak / 2);
    shares.forEach((share, i) => (floors[i] = (floors[i] ?? 0) + share));
    if (peak * row.height < 14 * scale) continue;
    const text = word("atOnce", className(lane, klass, layout), count(peak * (lane.members?.length ?? 1)));
    const paint = paintOf(lane.kind, klass, toneOf(lane, layout));
    const width = brush.measure(text, 12, 600) + 8 * scale;
    const x = Math.max(Math.min(time.x(profile.cells.middle(cell)) - width / 2, time.right - width), time.left);
    brush.box(paint.fill[theme], x, y - 8 * scale, width, 16 * scale, 3 * scale);
    brush.text(text, x + 4 * scale, y, { colour: paint.text[theme], weight: 600 });
  }
}

export function paintLabels(brush: Brush, picture: Picture, row: Shown): void {
  const { findings, layout } = picture;
  const { lane, profile } = row;
  if (row.height < 13 * brush.scale) return;
  if (picture.show && lane.kind === "thread" && lane.members) {
    paintCrowdLabels(brush, picture, row);
    return;
  }
  if (profile.dense) paintLayerLabels(brush, picture, row);
  // The arrow of a deadlock's ring says what its thread waits for.
  const inCycle =
    lane.kind === "thread" && findings.some(({ cycle }) => cycle?.some(({ thread }) => thread === lane.index));
  for (const span of profile.spans) {
    if (inCycle && span.end >= layout.end_ns) continue;
    paintLabel(brush, picture, row, span, toneOf(lane, layout, span), () => spanLabels(lane, span, layout.meta));
  }
  for (const plateau of profile.plateaus) {
    paintLabel(brush, picture, row, plateau, toneOf(lane, layout), () => [className(lane, plateau.class, layout)]);
  }
}
