import { duration } from "../format";
import type { Brush } from "./brush";
import { paintFlags, paintShade, stretches, type Flag } from "./findings";
import { paintNamed, phrase, word } from "./look";
import { paintCycles } from "./paint-cycle";
import { paintBoxes, paintName } from "./paint-gutter";
import { paintLabels } from "./paint-labels";
import { paintLane, paintShares } from "./paint-lane";
import { paintHandoffs, paintMarks } from "./paint-marks";
import { paintStaleJoins, paintVariables } from "./paint-variables";
import { paintVisits } from "./paint-visits";
import type { Picture } from "./picture";
import { exactTime, ticksOver } from "./ticks";

function paintOverview(brush: Brush, picture: Picture): void {
  if (!picture.overview) return;
  const { context, scale, theme } = brush;
  const { time, lane, profile } = picture.overview;
  const { layout, geometry } = picture;
  const box = { top: 3 * scale, height: geometry.overview.height - 6 * scale };
  const width = time.near(layout.end_ns) - time.left;
  brush.clipped(time.left, 0, width, geometry.overview.height, () => {
    brush.box(paintNamed("none").fill[theme], time.left, box.top, width, box.height);
    paintShares(brush, time, box, lane, profile, { plain: true });
    for (const [from, to] of stretches(picture.findings, time))
      brush.box(brush.colour("bad"), from, box.top, to - from, 3 * scale);
  });

  const { start, end } = picture.time.range;
  if (start > 0 || end < time.range.end - 1) {
    const span = Math.max(time.near(end) - time.near(start), 5 * scale);
    const from = Math.min(Math.max(time.near((start + end) / 2) - span / 2, time.left + 1), time.right - span - 1);
    brush.box(brush.colour("surface"), time.left, box.top, from - time.left, box.height, 0, 0.45);
    brush.box(brush.colour("surface"), from + span, box.top, time.right - from - span, box.height, 0, 0.45);
    Object.assign(context, { strokeStyle: brush.colour("accent"), lineWidth: 2 * scale });
    context.beginPath();
    context.roundRect(from, scale, span, geometry.overview.height - 2 * scale, 2.5 * scale);
    context.stroke();
  }
  if (geometry.narrow) return;
  const text = word(layout.done ? "wholeRun" : "soFar", duration(layout.end_ns));
  brush.text(text, 14 * scale, geometry.overview.height / 2, { colour: brush.colour("muted"), weight: 400 });
}

function paintRuler(brush: Brush, { geometry, time }: Picture): void {
  const { scale } = brush;
  const { ruler, lanes } = geometry;
  const { origin, step, ticks } = ticksOver(time.range, (time.right - time.left) / (84 * scale));
  const y = ruler.top + ruler.height / 2;
  const bottom = lanes.top + Math.min(lanes.height, geometry.rowsHeight);
  let clear = 0;
  if (origin > 0 && ruler.height > 0) {
    const [x, text] = [geometry.narrow ? 0 : 14 * scale, exactTime(origin, step)];
    brush.text(text, x, y, { colour: brush.colour("text"), weight: 600 });
    clear = x + brush.measure(text, 12, 600);
  }
  for (const { at, label } of ticks) {
    const x = Math.round(time.x(at));
    if (x < clear) continue;
    brush.box(brush.colour("line"), x, ruler.top + 4 * scale, 1, bottom - ruler.top - 4 * scale);
    if (ruler.height === 0 || x + 5 * scale + brush.measure(label) > geometry.width) continue;
    brush.text(label, x + 5 * scale, y, { colour: brush.colour("muted") });
  }
}

/** Measures the run with a line under its lanes, so that two runs on one axis are seen to differ. */
function paintLength(brush: Brush, { geometry, time, scroll }: Picture, text: string, end: number): void {
  const { scale } = brush;
  const y = geometry.lanes.top - scroll + geometry.rowsHeight - geometry.foot / 2 - 2 * scale;
  const width = brush.measure(text, 13, 700) + 14 * scale;
  brush.box(brush.colour("text"), time.left, y - scale, end - time.left, 2 * scale);
  brush.box(brush.colour("text"), time.left, y - 5 * scale, 2 * scale, 10 * scale);
  brush.tag(text, end + width < time.right ? end : end - width + 1.5 * scale, y, brush.colour("text"));
}

/** Rules off the end of the run, and says why it ended if there is room. */
function paintEnding(brush: Brush, picture: Picture): void {
  const { layout, geometry, time } = picture;
  const text = phrase(layout.ending, duration(layout.end_ns));
  const x = time.x(layout.end_ns);
  if (!text || x < time.left || x > time.right) return;
  const { scale } = brush;
  const height = Math.min(geometry.lanes.height, geometry.rowsHeight);
  const colour = brush.colour(layout.ending === "finished" || layout.ending === "time-up" ? "muted" : "bad");
  brush.box(colour, x, geometry.lanes.top, 1.5 * scale, height - geometry.foot / 2);
  if (geometry.foot > 0) {
    paintLength(brush, picture, text, x);
    return;
  }
  const width = brush.measure(text, 13, 600) + 14 * scale;
  if (x + width + 6 * scale > time.right) return;
  const first = geometry.rows[0];
  const y = geometry.lanes.top + (first ? first.top + first.height / 2 : height / 2);
  brush.box(brush.colour("surface"), x + 6 * scale, y - 10 * scale, width, 20 * scale, 5 * scale);
  brush.text(text, x + 13 * scale, y, { colour, size: 13, weight: 600 });
}

function paintNotice(brush: Brush, { notice, geometry }: Picture): void {
  if (!notice) return;
  const { scale } = brush;
  const text = word(notice);
  const width = brush.measure(text, 12, 600) + 20 * scale;
  const [x, y] = [(geometry.left + geometry.right - width) / 2, geometry.lanes.top + 10 * scale];
  brush.box(brush.colour("text"), x, y, width, 22 * scale, 11 * scale);
  brush.text(text, x + 10 * scale, y + 11 * scale, { colour: brush.colour("surface"), weight: 600 });
}

/** Draws a picture, and returns where the findings' labels went. */
export function paint(brush: Brush, picture: Picture): Flag[] {
  const { geometry, rows } = picture;
  const { left, right, lanes } = geometry;
  brush.begin(geometry.width, geometry.height);
  brush.box(brush.colour("surface"), 0, 0, geometry.width + 1, geometry.height + 1);
  paintOverview(brush, picture);
  paintRuler(brush, picture);
  paintShade(brush, picture);
  paintVariables(brush, picture);
  brush.clipped(left, lanes.top, right - left, lanes.height, () => {
    for (const row of rows) paintLane(brush, picture, row);
    for (const row of rows) paintLabels(brush, picture, row);
    paintVisits(brush, picture);
    paintHandoffs(brush, picture);
    paintEnding(brush, picture);
    paintCycles(brush, picture);
    paintStaleJoins(brush, picture);
  });
  brush.clipped(0, lanes.top, geometry.width, lanes.height, () => {
    paintBoxes(brush, picture);
    paintMarks(brush, picture);
    for (const row of rows) paintName(brush, picture, row);
  });
  paintNotice(brush, picture);
  return paintFlags(brush, picture);
}
