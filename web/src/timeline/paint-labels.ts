import type { Brush } from "./brush";
import { className, spanLabels } from "./labels";
import { paintOf } from "./look";
import { stackOrder } from "./paint-lane";
import { showsLevels, type Profile } from "./profile";
import type { Scale, Picture, Shown } from "./picture";

/** Writes the first of the labels that a stretch has room for. */
function paintLabel(
  brush: Brush,
  time: Scale,
  row: Shown,
  stretch: Profile["plateaus"][number],
  labels: () => string[],
): void {
  const { scale, theme } = brush;
  const size = row.height >= 34 * scale ? 13 : 12;
  const from = time.near(stretch.start);
  const room = time.near(stretch.end) - from - 10 * scale;
  const label =
    stretch.class > 0 && room >= 7 * scale && labels().find((text) => brush.measure(text, size, 600) <= room);
  if (!label) return;
  const width = brush.measure(label, size, 600);
  const paint = paintOf(row.lane.kind, showsLevels(row.lane) ? 0 : stretch.class);
  const [x, y] = [from + Math.min(8 * scale, (room - width) / 2 + 5 * scale), row.top + row.height / 2];
  const tall = Math.min(19 * scale, row.height);
  if (paint.pattern || showsLevels(row.lane))
    brush.box(paint.fill[theme], x - 4 * scale, y - tall / 2, width + 8 * scale, tall, 4 * scale);
  brush.text(label, x, y, { colour: paint.text[theme], size, weight: 600 });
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
    const paint = paintOf(lane.kind, klass);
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

export function paintLabels(brush: Brush, picture: Picture, row: Shown): void {
  const { time, layout } = picture;
  const { lane, profile } = row;
  if (row.height < 13 * brush.scale) return;
  if (profile.dense) paintLayerLabels(brush, picture, row);
  for (const span of profile.spans) {
    paintLabel(brush, time, row, span, () => spanLabels(lane, span, layout.meta));
  }
  for (const plateau of profile.plateaus) {
    paintLabel(brush, time, row, plateau, () => [className(lane, plateau.class, layout)]);
  }
}
