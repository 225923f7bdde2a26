// A profile is what one lane shows over one view, whatever tiles it came from.
//
// Where a lane is sparse, that is its spans. Where it is dense, it is the wide
// spans, and between them the share of each class.
import type { Lane, SpanSite } from "../wire";
import { lengthOf, type Range } from "./axis";
import { plateausOf, reach, smoothApart } from "./blend";
import { rangeOf, tileBins, wideBins } from "./grid";
import type { Piece } from "./store";

export interface Span extends Range {
  class: number;
  ref: number;
  value: number;
  /** Where a recorded thread was, or the call that a simulated one waits in. */
  site?: SpanSite;
  /** True of how a run that is stuck stays for ever. */
  endless?: boolean;
}

export interface Instant {
  at: number;
  class: number;
  /** Both are absent if only its bin is known. */
  ref?: number;
  value?: number;
  /** What it is about, where no ref can say that. */
  name?: string;
}

export interface Profile {
  cells: Cells;
  dense: boolean;
  spans: Span[];
  /** The long stretches between the spans that are nearly all of one class. */
  plateaus: (Range & { class: number })[];
  /** By class, its share of each cell's time outside the spans. In a lane of levels, the mean level. */
  shares: Map<number, Float64Array>;
  /** By class, its mean share of the view, or of as much as the run fills. */
  means: Map<number, number>;
  /** By class, the marks in each cell, and those in view. */
  marks: Map<number, { counts: Float64Array; total: number; instants: Instant[] }>;
}

/** Equal cells over a view and a little more. They are fixed in time, so they do not shimmer as the view moves. */
export class Cells implements Range {
  readonly size: number;
  readonly start: number;
  readonly end: number;
  readonly count: number;

  constructor(
    view: Range,
    readonly level: number,
  ) {
    this.size = 2 ** level;
    this.start = Math.max(0, Math.floor(view.start / this.size) - reach - 1) * this.size;
    this.end = (Math.ceil(view.end / this.size) + reach + 1) * this.size;
    this.count = (this.end - this.start) / this.size;
  }

  at(t: number): number {
    return Math.floor((t - this.start) / this.size);
  }

  middle(cell: number): number {
    return this.start + (cell + 0.5) * this.size;
  }

  /** Adds rate × the time that each cell shares with from..to. */
  add(sums: Float64Array, from: number, to: number, rate: number): void {
    const stop = Math.min(to, this.end);
    for (let t = Math.max(from, this.start), cell = this.at(t); t < stop; cell++) {
      const next = Math.min(this.start + (cell + 1) * this.size, stop);
      sums[cell] = (sums[cell] ?? 0) + rate * (next - t);
      t = next;
    }
  }
}

export function showsLevels(lane: Lane): boolean {
  return lane.kind === "queue" || lane.kind === "load";
}

function overlap(a: Range, start: number, end: number): number {
  return Math.max(0, Math.min(a.end, end) - Math.max(a.start, start));
}

function spansOf({ strip: { spans, sites } }: Piece, within: Range): Span[] {
  const list: Span[] = [];
  spans.start?.forEach((start, i) => {
    const end = spans.end?.[i] ?? start;
    if (end <= within.start || start >= within.end) return;
    const value = spans.value?.[i] ?? 0;
    const span = { start, end, class: spans.class?.[i] ?? 0, ref: spans.ref?.[i] ?? -1, value };
    list.push(sites ? { ...span, site: sites[value - 1] } : span);
  });
  return list;
}

class Builder {
  readonly spans: Span[] = [];
  readonly marks: Profile["marks"] = new Map();
  /** By class, the time in view. */
  readonly totals = new Map<number, number>();
  /** By class, each cell's time outside this.spans; and all such time. */
  readonly rest = new Map<number, Float64Array>();
  readonly open: Float64Array;

  constructor(
    private readonly cells: Cells,
    private readonly view: Range,
    private readonly horizon: number,
    private readonly levels: boolean,
  ) {
    this.open = new Float64Array(cells.count);
  }

  /** Keeps the spans of a piece that are at least so long, and blends the others. */
  addSpans(piece: Piece, shortest: number): void {
    const kept: Span[] = [];
    for (const span of spansOf(piece, piece.strip.dense ? rangeOf(piece.key) : this.cells)) {
      const [from, to] = [Math.max(span.start, piece.start), Math.min(span.end, piece.end)];
      if (span.end - span.start >= shortest) {
        kept.push(span);
        if (from >= to) continue;
        this.total(span.class, from, to, this.rate(span));
        // A span that crosses the edge of a tile is in both, and the later may know more of it.
        if (this.spans.at(-1)?.start === span.start) this.spans.pop();
        this.spans.push(span);
      } else if (!piece.strip.dense) {
        this.blend(span.class, from, to, this.rate(span));
        this.cells.add(this.open, from, to, 1);
      }
    }
    if (piece.strip.dense) this.addBins(piece, kept);
  }

  addMarks(piece: Piece): void {
    const { marks, counts } = piece.strip;
    marks.at?.forEach((at, i) => {
      if (at < piece.start || at >= piece.end) return;
      this.mark(
        { at, class: marks.class?.[i] ?? 0, ref: marks.ref?.[i] ?? -1, value: marks.value?.[i] ?? 0 },
        at,
        at + 1,
        1,
      );
    });
    for (const sum of counts ?? []) {
      this.eachBin(piece, (bin, from, to, start, end) => {
        const count = sum.bins[bin] ?? 0;
        if (count > 0)
          this.mark({ at: (start + end) / 2, class: sum.class }, from, to, (count * (to - from)) / (end - start));
      });
    }
  }

  /** A bin holds all of its time, so that of the kept spans is taken out. */
  private addBins(piece: Piece, kept: Span[]): void {
    let first = 0;
    this.eachBin(piece, (bin, from, to, start, end) => {
      while ((kept[first]?.end ?? Infinity) <= start) first++;
      const covering = kept.slice(first, first + 2).filter((span) => span.start < end);
      let open = end - start;
      for (const span of covering) open -= overlap(span, start, end);
      if (open <= 0) return;
      this.cells.add(this.open, from, to, open / (end - start));
      for (const sum of piece.strip.bins ?? []) {
        let amount = sum.bins[bin] ?? 0;
        for (const span of covering)
          if (span.class === sum.class) amount -= overlap(span, start, end) * this.rate(span);
        if (amount > 0) this.blend(sum.class, from, to, amount / (end - start));
      }
    });
  }

  /** Visits each bin from start to end, of which from..to is wanted. */
  private eachBin(
    piece: Piece,
    visit: (bin: number, from: number, to: number, start: number, end: number) => void,
  ): void {
    const size = 2 ** piece.key.level;
    const origin = rangeOf(piece.key).start;
    const low = Math.max(piece.start, this.cells.start);
    const high = Math.min(piece.end, this.cells.end, this.horizon);
    for (let bin = Math.floor((low - origin) / size); bin < tileBins && origin + bin * size < high; bin++) {
      const start = origin + bin * size;
      const end = Math.min(start + size, this.horizon);
      visit(bin, Math.max(start, low), Math.min(end, high), start, end);
    }
  }

  private rate(span: Span): number {
    return this.levels ? span.ref : 1;
  }

  private total(klass: number, from: number, to: number, rate: number): void {
    this.totals.set(klass, (this.totals.get(klass) ?? 0) + overlap(this.view, from, to) * rate);
  }

  private blend(klass: number, from: number, to: number, rate: number): void {
    if (klass === 0) return;
    let sums = this.rest.get(klass);
    if (!sums) this.rest.set(klass, (sums = new Float64Array(this.cells.count)));
    this.cells.add(sums, from, to, rate);
    this.total(klass, from, to, rate);
  }

  private mark(instant: Instant, from: number, to: number, count: number): void {
    if (to <= this.cells.start || from >= this.cells.end || to <= from) return;
    let entry = this.marks.get(instant.class);
    if (!entry)
      this.marks.set(instant.class, (entry = { counts: new Float64Array(this.cells.count), total: 0, instants: [] }));
    this.cells.add(entry.counts, from, to, count / (to - from));
    entry.total += (overlap(this.view, from, to) * count) / (to - from);
    entry.instants.push(instant);
  }
}

/** Whether a piece has a burst of spans too fine to draw, even though its tile lists them. */
function hasBurst(piece: Piece, cells: Cells): boolean {
  let [count, length] = [0, 0];
  return spansOf(piece, cells).some(({ start, end }) => {
    [count, length] = end - start < cells.size * 0.6 ? [count + 1, length + end - start] : [0, 0];
    return count >= 12 && length >= 3 * cells.size;
  });
}

/**
 * In a dense lane, wide spans are best drawn exactly if they are few or are most of it.
 * Otherwise those that are barely wide are only the tail of the crowd, and would look like noise.
 */
function shortestKept(piece: Piece, cells: Cells, horizon: number): number {
  const wide = wideBins * cells.size;
  const tile = rangeOf(piece.key);
  const spans = spansOf(piece, tile).filter((span) => lengthOf(span) >= wide);
  const covered = spans.reduce((sum, span) => sum + overlap(tile, span.start, span.end), 0);
  const few = spans.filter((span) => lengthOf(span) < 4 * wide).length <= 10;
  return few || covered > 0.8 * overlap(tile, 0, horizon) ? wide : 4 * wide;
}

export function profileOf(lane: Lane, pieces: readonly Piece[], cells: Cells, view: Range, horizon: number): Profile {
  const builder = new Builder(cells, view, horizon, showsLevels(lane));
  const dense = pieces.some((piece) => piece.strip.dense || hasBurst(piece, cells));
  for (const piece of pieces) {
    builder.addSpans(piece, dense ? shortestKept(piece, cells, horizon) : 0);
    builder.addMarks(piece);
  }
  const members = lane.members?.length ?? 1;
  const whole = builder.open.map((time) => time * members);
  const level = dense && !showsLevels(lane) ? plateausOf(builder.rest, whole) : [];
  const open = smoothApart(whole, level);
  const shares = new Map<number, Float64Array>();
  for (const [klass, sums] of builder.rest) {
    const layer = smoothApart(sums, level);
    for (let cell = 0; cell < layer.length; cell++) {
      const sum = layer[cell] ?? 0;
      if (sum > 0) layer[cell] = sum / (open[cell] ?? 1);
    }
    shares.set(klass, layer);
  }
  const plateaus = level.map(({ from, to, ...rest }) => ({
    ...rest,
    start: cells.middle(from),
    end: cells.middle(to - 1),
  }));
  const shown = overlap(view, 0, horizon) * members;
  const means = new Map([...builder.totals].map(([klass, total]) => [klass, shown > 0 ? total / shown : 0]));
  return { cells, dense, spans: builder.spans, plateaus, shares, means, marks: builder.marks };
}
