import { smooth } from "./blend";
import type { Brush } from "./brush";
import type { Box, Row } from "./geometry";
import { markText } from "./labels";
import { handoffMark, look, phrase, rules, type MarkLook } from "./look";
import { traceCurve } from "./paint-lane";
import type { Instant } from "./profile";
import type { Scale, Picture, Shown } from "./picture";

/** Where a row's marks go. */
export function markBox(row: Row): Box {
  return row.band > 0 ? { top: row.top - row.band, height: row.band } : row;
}

function glyphSize(row: Row): number {
  return markBox(row).height * rules.glyphHeight;
}

/** The distance in pixels that three in four instants keep from the next. */
function spacing(instants: readonly Instant[], time: Scale): number {
  const gaps = new Float64Array(Math.max(instants.length - 1, 0));
  for (let i = 0; i < gaps.length; i++) gaps[i] = (instants[i + 1]?.at ?? 0) - (instants[i]?.at ?? 0);
  return (gaps.sort()[gaps.length >> 2] ?? Infinity) * time.pixelsPerNs;
}

/** A row's marks of one class, and the form that there is room for. */
export interface MarkRun {
  mark: MarkLook;
  form: "glyphs" | "ticks" | "density";
  size: number;
  instants: Instant[];
  counts: Float64Array;
}

/** The marks that a row shows, lowest rank first. */
export function markRuns(row: Shown, time: Scale): MarkRun[] {
  const size = glyphSize(row);
  const width = time.right - time.left;
  const runs: MarkRun[] = [];
  for (const [klass, { counts, total, ...near }] of row.profile.marks) {
    const mark = look.marks[klass];
    if (!mark || klass === handoffMark) continue;
    const instants = near.instants.filter(({ at }) => at >= time.range.start && at <= time.range.end);
    const apart = spacing(instants, time);
    const placed = total <= instants.length * rules.marksPerPlace;
    const few = placed && total * size * rules.fewRoom < width;
    const roomy = few || (placed && apart >= size * (mark.rank > 0 ? rules.majorRoom : rules.minorRoom));
    if (!roomy && mark.rank === 0) continue;
    const form = roomy ? "glyphs" : placed && total * rules.tickWidth <= width ? "ticks" : "density";
    runs.push({
      mark,
      form,
      size: few ? size : Math.min(size, apart * 1.15),
      instants,
      counts: form === "density" ? smooth(counts) : counts,
    });
  }
  return uncover(
    runs.sort((a, b) => a.mark.rank - b.mark.rank),
    time,
  );
}

/** Of glyphs that would hide each other, keeps the first of the highest rank. */
function uncover(runs: MarkRun[], time: Scale): MarkRun[] {
  const kept: number[] = [];
  for (const run of runs.toReversed()) {
    if (run.form !== "glyphs") continue;
    run.instants = run.instants.filter(({ at }) => {
      const clear = kept.every((other) => Math.abs(other - at) * time.pixelsPerNs > run.size * rules.coverRoom);
      if (clear) kept.push(at);
      return clear;
    });
  }
  return runs;
}

function paintDensity(brush: Brush, { time, layout }: Picture, row: Shown, run: MarkRun, peak: number): void {
  const { context } = brush;
  const { cells } = row.profile;
  const box = markBox(row);
  const floor = box.top + box.height - (row.band > 0 ? 1 : 0);
  const tallest = box.height * (row.band > 0 ? rules.densityHeight : 0.4);
  const ys = run.counts.map((count) => floor - (count > 0.02 ? Math.max((count / peak) * tallest, brush.scale) : 0));
  brush.clipped(time.left, box.top, time.near(layout.end_ns) - time.left, box.height, () => {
    context.beginPath();
    context.moveTo(time.x(cells.start), floor);
    traceCurve(brush, time, cells, ys);
    context.lineTo(time.x(cells.end), floor);
    context.fillStyle = brush.markColour(run.mark);
    context.fill();
  });
}

function paintInstants(brush: Brush, time: Scale, row: Shown, { mark, form, size, instants }: MarkRun): void {
  const { scale } = brush;
  const box = markBox(row);
  const colour = brush.markColour(mark);
  const middle = box.top + box.height / 2;
  for (const instant of instants) {
    const x = time.x(instant.at);
    if (form === "ticks") {
      brush.box(colour, x - 0.75, box.top + box.height * 0.25, 1.5, box.height * 0.75 - 1);
      continue;
    }
    const stem = mark.rank > 1 ? 1.5 * scale : scale;
    brush.box(colour, x - stem / 2, middle, stem, row.top + row.height * 0.2 - middle);
    brush.glyph(mark, x, middle, size);
  }
}

/** Tags a density where it begins. Without colour, that is all that tells it from a share. */
function paintDensityName(brush: Brush, { time }: Picture, row: Shown, { mark, counts }: MarkRun): void {
  const { scale } = brush;
  const width = brush.measure(phrase(mark.label), 12, 600) + 16 * scale;
  const begins = row.profile.cells.middle(counts.findIndex((count) => count > 0.02));
  const x = Math.min(time.near(begins - row.profile.cells.size), time.right - width);
  const height = Math.min(row.band - 2, 17 * scale);
  brush.box(brush.markColour(mark), x, row.top - 1 - height, width, height, 3 * scale);
  brush.text(phrase(mark.label), x + 8 * scale, row.top - 1 - height / 2, {
    colour: brush.colour("surface"),
    weight: 600,
  });
}

/** Writes beside each glyph that has room: after it or, near the end of the view, before it. */
function paintCaptions(brush: Brush, picture: Picture, row: Shown, runs: MarkRun[], named: Set<number>): void {
  const { time, layout } = picture;
  if (row.band < 13 * brush.scale) return;
  const density = runs.findLast((run) => run.form === "density");
  if (density) {
    if (runs.every((run) => run.form === "density")) paintDensityName(brush, picture, row, density);
    return;
  }
  const all = runs
    .flatMap((run) => run.instants.map((instant) => ({ instant, run, x: time.x(instant.at) })))
    .sort((a, b) => a.x - b.x);
  let taken = time.left;
  all.forEach(({ instant, run: { mark, form, size }, x }, i) => {
    const gap = size * 0.5 + 3 * brush.scale;
    const [before, next] = [x - gap - taken, all[i + 1]];
    const after = (next ? next.x - gap : time.right) - x - gap;
    taken = x + gap;
    if (form !== "glyphs" || (next && after < 10)) return;
    // A mark with nothing of its own to say is named once, which saves a look at the legend.
    const name = named.has(instant.class) ? "" : phrase(mark.label);
    const text = mark.caption ? markText(mark.caption, instant, layout.meta) : name;
    const width = brush.measure(text, 12, 600);
    if (!text || (width > after && (next || width > before))) return;
    named.add(instant.class);
    taken += width;
    const start = width > after ? x - gap - width : x + gap;
    brush.text(text, start, row.top - row.band / 2, { colour: brush.markColour(mark), weight: 600, rim: true });
  });
}

export function paintMarks(brush: Brush, picture: Picture): void {
  const { time } = picture;
  const rows = picture.rows.map((row) => ({ row, runs: markRuns(row, time) }));
  // Every lane's density is on one scale, so that they can be compared.
  const peaks = new Map<MarkLook, number>();
  for (const run of rows.flatMap(({ runs }) => runs)) {
    if (run.form === "density") peaks.set(run.mark, Math.max(peaks.get(run.mark) ?? 0, ...run.counts));
  }
  const named = new Set<number>();
  for (const { row, runs } of rows) {
    for (const run of runs) {
      if (run.form !== "density") paintInstants(brush, time, row, run);
      else paintDensity(brush, picture, row, run, peaks.get(run.mark) ?? 1);
    }
    paintCaptions(brush, picture, row, runs, named);
  }
}

type Arrow = [x0: number, y0: number, x1: number, y1: number];

function paintArrow(brush: Brush, [x0, y0, x1, y1]: Arrow, scale: number): void {
  const { context } = brush;
  const down = Math.sign(y1 - y0);
  const head = 7 * scale;
  const neck = y1 - down * head;
  const shaft = new Path2D(`M${x0} ${y0}C${x0} ${(y0 + neck) / 2} ${x1} ${(y0 + neck) / 2} ${x1} ${neck}`);
  const tip = new Path2D(`M${x1} ${y1}l${head * 0.6} ${-down * head}h${-head * 1.2}z`);
  Object.assign(context, { strokeStyle: brush.colour("surface"), lineWidth: 3.6 * scale, lineJoin: "round" });
  context.stroke(shaft);
  context.lineWidth = 2 * scale;
  context.stroke(tip);
  context.fillStyle = context.strokeStyle = brush.colour("text");
  context.lineWidth = 1.6 * scale;
  context.stroke(shaft);
  context.fill(tip);
}

/** From each release to the waiter that gets the GIL, if they are few enough to follow. */
export function handoffArrows({ time, rows, geometry, scroll }: Picture, scale: number): Arrow[] {
  const total = rows.reduce(
    (sum, row) => sum + (row.lane.members ? 0 : (row.profile.marks.get(handoffMark)?.total ?? 0)),
    0,
  );
  if (total === 0 || total * rules.arrowWidth * scale > time.right - time.left) return [];
  const rowOf = new Map<number, Row>();
  for (const row of geometry.rows) {
    if (row.lane.kind === "thread") for (const lane of row.lane.members ?? [row.lane]) rowOf.set(lane.index, row);
  }
  return rows.flatMap((row) =>
    (row.profile.marks.get(handoffMark)?.instants ?? []).flatMap(({ at, ref = -1, value = -1 }): Arrow[] => {
      const from = rowOf.get(ref);
      if (!from || value < 0) return [];
      const top = from.top - scroll + geometry.lanes.top;
      const down = top < row.top;
      const [y0, y1] = [top + from.height * (down ? 0.85 : 0.15), row.top + row.height * (down ? 0.32 : 0.68)];
      return [[time.near(at - value, 2000), y0, time.x(at), y1]];
    }),
  );
}

export function paintHandoffs(brush: Brush, picture: Picture): void {
  for (const arrow of handoffArrows(picture, brush.scale))
    paintArrow(brush, arrow, brush.scale * (picture.show ? 1.5 : 1));
}
