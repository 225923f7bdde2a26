// A picture is everything that one frame shows. Painting and pointing both read it, so they agree.
import type { Finding, Lane, Layout, Show, Strip, Visits } from "../wire";
import { lengthOf, resolve, type Range } from "./axis";
import type { Geometry, Row } from "./geometry";
import { levelFor, levelOf, tileBins, tileLength } from "./grid";
import type { VariableLane } from "./paint-variables";
import { Cells, profileOf, type Profile } from "./profile";
import type { Store, View } from "./store";

/** The share of a lane that whole turns must fill. Less is a stray sliver in a flat band. */
const turnsShare = 0.1;

/** A row that is in sight. Its top is measured from the top of the canvas. */
export interface Shown extends Row {
  profile: Profile;
}

/** Maps time to pixels. */
export class Scale {
  readonly pixelsPerNs: number;

  constructor(
    readonly range: Range,
    readonly left: number,
    readonly right: number,
  ) {
    this.pixelsPerNs = (right - left) / lengthOf(range);
  }

  x(t: number): number {
    return this.left + (t - this.range.start) * this.pixelsPerNs;
  }

  /** The same, kept within a margin of the plot: a canvas loses its precision far outside. */
  near(t: number, margin = 0): number {
    return Math.min(Math.max(this.x(t), this.left - margin), this.right + margin);
  }

  time(x: number): number {
    return this.range.start + (x - this.left) / this.pixelsPerNs;
  }
}

export interface Picture {
  layout: Layout;
  geometry: Geometry;
  findings: readonly Finding[];
  visits: Visits | undefined;
  variables: readonly VariableLane[];
  opened: readonly string[];
  show: Show | undefined;
  scroll: number;
  time: Scale;
  rows: Shown[];
  overview: { time: Scale; lane: Lane; profile: Profile } | null;
  notice: "coarse" | "failed" | null;
}

/** True if some threads are drawn as shares of time, and no thread or GIL has turns that can be told apart. */
export function isTooDense({ rows, time }: Picture): boolean {
  const { start, end } = time.range;
  const profiles = rows
    .filter(({ lane }) => !lane.members && (lane.kind === "thread" || lane.kind === "gil"))
    .map(({ profile }) => profile);
  const showsTurns = ({ spans }: Profile) => {
    const turns = spans.filter((span) => span.start >= start && span.end <= end);
    return turns.reduce((sum, turn) => sum + lengthOf(turn), 0) > lengthOf(time.range) * turnsShare;
  };
  return profiles.some(({ dense }) => dense) && !profiles.some(showsTurns);
}

/** Until when a picture's lanes have anything in them. */
export function drawnUntil({ ending, end_ns }: Layout): number {
  return ending === "stalled" ? Infinity : end_ns;
}

/** One run, seen through one window. */
export class RunView {
  private readonly view: Range;
  private readonly rows: Row[];
  private readonly level: number;
  private readonly whole: Range;
  private readonly wholeLevel: number;

  constructor(
    private readonly store: Store,
    private readonly layout: Layout,
    private readonly geometry: Geometry,
    asked: Range,
    private readonly scroll: number,
    extent: number,
    coarsening = 0,
  ) {
    const { left, right, lanes } = geometry;
    this.rows = geometry.rows.filter(
      (row) => row.top + row.height > scroll && row.top - row.band < scroll + lanes.height,
    );
    this.view = resolve(asked, extent);
    this.level = levelOf(this.view, right - left) + coarsening;
    this.whole = { start: 0, end: Math.max(extent, this.view.start > 0 ? 1 : this.view.end) };
    this.wholeLevel = levelOf(this.whole, right - left) + 1;
  }

  /** Subscribes to what is in view. True if it lacks nothing. */
  subscribe(): boolean {
    return this.store.subscribe(this.inView());
  }

  /** Subscribes also to what is a gesture away. */
  prefetch(): void {
    const { layout, view, level } = this;
    const lanes = this.laneIds();
    const around = { start: view.start - tileLength(level), end: view.end + tileLength(level) };
    const top = levelFor(layout.end_ns + 1, tileBins);
    this.store.subscribe([
      ...this.inView(),
      { lanes, range: { start: 0, end: 1 }, level: top },
      { lanes, range: around, level },
      { lanes, range: around, level: Math.min(level + 2, top) },
    ]);
  }

  /** All that the picture is made from: while these stay the same, so does the picture. */
  inputs(): unknown[] {
    const { store, layout, geometry, view, level, scroll, whole, wholeLevel } = this;
    const strips = (lane: string, cells: Cells): Strip[] =>
      store.pieces(layout, lane, cells, cells.level).pieces.map(({ strip }) => strip);
    return [
      ...[this.failed(), layout, geometry, view.start, view.end, level, scroll, whole.end],
      ...strips("threads", new Cells(whole, wholeLevel)),
      ...this.laneIds().flatMap((lane) => strips(lane, new Cells(view, level))),
    ];
  }

  /** Whether there is a picture to show, even if the run has since grown. */
  covered(): boolean {
    return this.store.covers(this.layout, this.laneIds(), this.view, this.level);
  }

  picture(rest: Pick<Picture, "findings" | "visits" | "variables" | "opened" | "show">): Picture {
    const { layout, geometry, view, scroll } = this;
    const cells = new Cells(view, this.level);
    const found = this.rows.map((row) => ({ row, ...this.profile(row.lane, cells, view) }));
    const rows = found.map(({ row, profile }) => ({ ...row, top: row.top - scroll + geometry.lanes.top, profile }));
    const coarse = found.some(({ row, coarse }) => coarse && !row.lane.members);
    const notice = this.failed() ? "failed" : coarse ? "coarse" : null;
    const time = new Scale(view, geometry.left, geometry.right);
    return { ...rest, layout, geometry, scroll, time, rows, overview: this.overview(), notice };
  }

  private inView(): View[] {
    const { view, level, whole, wholeLevel } = this;
    const lanes = { lanes: this.laneIds(), range: new Cells(view, level), level };
    const overview = { lanes: ["threads"], range: whole, level: wholeLevel };
    // The overview is small. If it came last, it would miss the frame that draws the lanes, and need another.
    return this.geometry.overview.height === 0 ? [lanes] : [overview, lanes];
  }

  private failed(): boolean {
    return this.store.lost && !this.covered();
  }

  private overview(): Picture["overview"] {
    const { geometry, layout, whole } = this;
    if (geometry.overview.height === 0) return null;
    const members = layout.lanes.filter((lane) => lane.kind === "thread").flatMap((lane) => lane.members ?? lane);
    const lane: Lane = { id: "threads", kind: "thread", index: 0, name: "", members };
    const { profile } = this.profile(lane, new Cells(whole, this.wholeLevel), whole);
    return { time: new Scale(whole, geometry.left, geometry.right), lane, profile };
  }

  private profile(lane: Lane, cells: Cells, view: Range) {
    const { pieces, coarse } = this.store.pieces(this.layout, lane.id, cells, cells.level);
    return { profile: profileOf(lane, pieces, cells, view, this.layout.end_ns), coarse };
  }

  private laneIds(): string[] {
    return this.rows.map((row) => row.lane.id);
  }
}
