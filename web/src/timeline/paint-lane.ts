import type { Lane } from "../wire";
import type { Brush } from "./brush";
import type { Box } from "./geometry";
import { toneOf } from "./labels";
import { look, paintOf, rules, word } from "./look";
import { showsLevels, type Cells, type Profile, type Span } from "./profile";
import { drawnUntil, type Scale, type Picture, type Shown } from "./picture";

const { thinnest, patternWidth } = rules;

/** The classes of a profile from the bottom of the stack up: work first, waiting next, rest last. */
export function stackOrder(lane: Lane, profile: Profile): number[] {
  const rank = (klass: number) => (lane.kind === "thread" ? look.stateStack.indexOf(klass) : klass);
  return [...profile.shares.keys()].sort((a, b) => rank(a) - rank(b));
}

/** Adds a curve through the middles of cells to the path, leaving out the points on a level stretch. */
export function traceCurve(brush: Brush, time: Scale, cells: Cells, ys: Float64Array, backwards = false): void {
  const last = ys.length - 1;
  let drawn = NaN;
  for (let i = 0; i <= last; i++) {
    const cell = backwards ? last - i : i;
    const y = ys[cell] ?? 0;
    const next = ys[backwards ? cell - 1 : cell + 1] ?? NaN;
    if (Math.abs(y - drawn) < 0.2 && Math.abs(next - drawn) < 0.2) continue;
    brush.context.lineTo(time.x(cell === 0 ? cells.start : cells.middle(cell)), y);
    drawn = y;
  }
}

/** Stacks the share of each class. Full is the share, or the level, that fills the box. */
export function paintShares(
  brush: Brush,
  time: Scale,
  box: Box,
  lane: Lane,
  profile: Profile,
  { full = 1, tone = 0, plain = false },
): void {
  const { context } = brush;
  let floor = new Float64Array(profile.cells.count).fill(box.top + box.height);
  for (const klass of stackOrder(lane, profile)) {
    const shares = profile.shares.get(klass);
    const roof = floor.slice();
    for (let cell = 0; shares && cell < roof.length; cell++)
      roof[cell] = Math.max((floor[cell] ?? 0) - ((shares[cell] ?? 0) / full) * box.height, box.top);
    context.beginPath();
    traceCurve(brush, time, profile.cells, roof);
    traceCurve(brush, time, profile.cells, floor, true);
    const paint = paintOf(lane.kind, klass, tone);
    context.fillStyle = plain ? paint.fill[brush.theme] : brush.style(paint);
    context.fill();
    floor = roof;
  }
}

/** One GIL keeps about one core busy, which would be no height at all in a fold of 256. So few stand for the whole height. */
function coresToFill({ shares, cells }: Profile, cores: number): number {
  const busy = new Float64Array(cells.count);
  for (const layer of shares.values()) layer.forEach((share, cell) => (busy[cell] = (busy[cell] ?? 0) + share * cores));
  const enough = 4 ** Math.ceil(Math.log2(Math.max(...busy, 2)) / 2);
  return enough * 4 <= cores ? enough : cores;
}

/** The level that fills a lane: a busy core, a full queue, or else a round number above the most in view. */
function fullLevel({ lane, profile }: Shown, { layout }: Picture): number {
  if (lane.kind === "load") return 1000;
  if (lane.kind === "core" && lane.members) return coresToFill(profile, lane.members.length) / lane.members.length;
  if (lane.kind !== "queue") return 1;
  const capacity = lane.members ? 0 : layout.meta.queues?.[lane.index]?.capacity;
  const most = Math.max(2, ...profile.spans.map((span) => span.ref), ...(profile.shares.get(1) ?? []));
  return capacity || 2 ** Math.ceil(Math.log2(most));
}

/** True of a span in which a thread has the GIL or a lock, or runs Python without one. */
export function isHold({ kind }: Lane, { class: klass }: Span): boolean {
  if (kind === "gil" || kind === "lock") return klass > 0;
  return (kind === "thread" ? look.states : kind === "core" ? look.uses : [])[klass]?.paint === "python";
}

/** Widens holds that would be too thin to see, if they are so few that the lane's shares still look right. */
function paintThinHolds(brush: Brush, { time, layout, show }: Picture, { lane, top, height, profile }: Shown): void {
  const least = rules.thinnestHold * brush.scale;
  const thin: { x: number; span: Span }[] = [];
  for (const span of profile.dense ? [] : profile.spans) {
    const [x, width] = [time.x(span.start), (span.end - span.start) * time.pixelsPerNs];
    const apart = x - (thin.at(-1)?.x ?? -Infinity) > least;
    if (width < least && apart && isHold(lane, span)) thin.push({ x, span });
  }
  if (thin.length * (show ? rules.slideHoldRoom : rules.holdRoom) * brush.scale > time.right - time.left) return;
  for (const { x, span } of thin) {
    const { fill } = paintOf(lane.kind, span.class, toneOf(lane, layout, span));
    brush.box(fill[brush.theme], Math.max(x - least / 2, x < time.left ? -Infinity : time.left), top, least, height);
  }
}

function paintSpans(brush: Brush, picture: Picture, { lane, top, height, profile, slim }: Shown, full: number): void {
  const { time, layout, show } = picture;
  const radius = profile.dense || showsLevels(lane) ? 0 : Math.min(2.5 * brush.scale, height / 6);
  const track = paintOf(lane.kind, 0).fill[brush.theme];
  const slivers: [string, number][] = [];
  for (const span of profile.spans) {
    if (span.class === 0 && !profile.dense) continue;
    const paint = paintOf(lane.kind, span.class, toneOf(lane, layout, span));
    const x = time.near(span.start, 20);
    const width = time.near(span.end, 20) - x;
    if (showsLevels(lane)) {
      const level = span.class === 0 ? 0 : Math.min(span.ref / full, 1) * height;
      if (profile.dense) brush.box(track, x, top, width, height);
      brush.box(paint.fill[brush.theme], x, top + height - level, width + 0.5, level);
    } else if (width < thinnest) {
      // On a slide, a sliver of some other state would be a line that the legend does not explain.
      if (!show || isHold(lane, span)) slivers.push([paint.fill[brush.theme], x + (width - thinnest) / 2]);
    } else if (slim) {
      brush.box((paint.ink ?? paint.fill)[brush.theme], x, top, width, height);
    } else if (width < patternWidth * brush.scale) {
      brush.box(paint.fill[brush.theme], x, top, width, height);
    } else {
      // The seam parts like neighbours, and in a dense lane lets what lies between them show.
      const seam = show ? Math.min(0.5 * brush.scale, width / 12) : Math.min(0.5, width / 40);
      brush.box(brush.style(paint), x + seam, top, width - 2 * seam, height, radius);
    }
  }
  for (const [colour, x] of slivers) brush.box(colour, x, top, thinnest, height);
}

export function paintLane(brush: Brush, picture: Picture, row: Shown): void {
  const { time } = picture;
  const width = time.near(drawnUntil(picture.layout)) - time.left;
  const full = fullLevel(row, picture);
  brush.clipped(time.left, row.top, width, row.height, () => {
    if (!row.slim) brush.box(paintOf(row.lane.kind, 0).fill[brush.theme], time.left, row.top, width, row.height);
    paintShares(brush, time, row, row.lane, row.profile, { full, tone: toneOf(row.lane, picture.layout) });
    paintSpans(brush, picture, row, full);
    paintThinHolds(brush, picture, row);
    if (full >= 1) return;
    const text = word("fullHeight", Math.round(full * (row.lane.members?.length ?? 1)));
    brush.text(text, time.left + width - 6 * brush.scale, row.top + 9 * brush.scale, {
      colour: brush.colour("muted"),
      align: "right",
    });
  });
}
