import type { Lane, Layout, Show } from "../wire";
import { boxHeading } from "./labels";
import { handoffMark, look, rules } from "./look";
import { lanesOf, showsMark, unboxedLanesOf, type BoxedLane } from "./show";

export interface Box {
  top: number;
  height: number;
}

/** A lane's place, measured from the top of the scrolling lanes. */
export interface Row extends Box {
  lane: BoxedLane;
  /** The room above it for marks. A fold's members have none, and show them inside. */
  band: number;
  member: boolean;
  /** The name of its process, if it is the first lane of that. It stands above the band and the name. */
  heading?: string;
  /** True of the thin lanes that a slide draws under a fold of threads, as a sample of them. */
  slim?: boolean;
  /** True if it stands in its process's box. */
  boxed?: boolean;
}

export interface Geometry {
  width: number;
  height: number;
  /** Time runs from left to right. */
  left: number;
  right: number;
  /** On a phone, names stand above their lanes rather than beside them. */
  narrow: boolean;
  overview: Box;
  ruler: Box;
  findings: Box;
  /** The lanes of a program's variables, which do not scroll. */
  variables: Box;
  /** The window on the rows, which are rowsHeight tall in all. */
  lanes: Box;
  rows: Row[];
  /** What goes around the rows of each process or interpreter. */
  boxes: Box[];
  /** Under the rows, the room for a line that measures the run. */
  foot: number;
  rowsHeight: number;
  /** The height below which the lanes must scroll. It does not depend on the height that they are given. */
  least: number;
  /** On a slide, the height beyond which they stretch no more, so that the legend stays close to them. */
  most?: number;
}

export interface GeometryRequest {
  width: number;
  /** The height to fill, or null to take what the lanes need. */
  height: number | null;
  /** With no height to fill, the one to stay within if the lanes can. */
  ceiling: number;
  scale: number;
  overview: boolean;
  ruler: boolean;
  findingRows: number;
  variableRows: number;
  opened: readonly string[];
  show: Show | undefined;
  /** Whether to measure the length of the run, under its lanes. */
  timed: boolean;
}

// Sizes at scale 1.
export const findingRowHeight = 25;
const variableHeight = 42;
/** On a slide a variable is the point, so its lane is tall and stretches with the others. */
const plotHeight = 110;
const leastPlotHeight = 66;
const slideStretch = 2.5;
const footHeight = 26;
const boxPadding = 4;
export const nameHeight = 17;
const { heights, foldHeight, memberHeight, bandHeight } = rules;
const lowest = 14;
/** Lanes that stretch less than this have no band, and show their marks inside. */
const leastBanded = 0.1;
const gap = 5;
const sectionGap = 13;
const comfortable = 340;
const tallest = 600;

/** Some of a fold's threads, evenly spread. */
function sampleOf(members: Lane[]): Lane[] {
  const count = Math.min(members.length, rules.sampled);
  return Array.from({ length: count }, (_, i) => members[Math.floor((i * members.length) / count)] ?? []).flat();
}

function isMarked({ marks }: Layout, { show, variableRows }: GeometryRequest): boolean {
  return variableRows > 0 || marks.some((mark) => mark !== handoffMark && showsMark(show, look.marks[mark]?.name));
}

function place(layout: Layout, lanes: BoxedLane[], request: GeometryRequest, narrow: boolean, stretch: number) {
  const { scale, show, opened } = request;
  const marked = isMarked(layout, request);
  const gils = lanes.filter(({ kind }) => kind === "gil").length;
  const air = Math.min(stretch, 1) * scale;
  const padding = Math.round(boxPadding * scale);
  const rows: Row[] = [];
  const boxes: Box[] = [];
  let y = 0;
  const add = (lane: BoxedLane, member: boolean, space: number, boxed: boolean, heading?: string) => {
    const hasBand = marked && !member && stretch >= leastBanded && rules.banded.includes(lane.kind);
    const band = hasBand ? Math.round(bandHeight * scale * Math.min(Math.max(stretch, 0.2) ** 0.5, 1.4)) : 0;
    y += Math.round(hasBand ? band + space / 4 : space) + (narrow ? Math.round(nameHeight * scale) : 0);
    if (heading) y += Math.round(nameHeight * scale);
    const natural = lane.members ? foldHeight : lane.kind === "gil" && gils > 1 ? heights.lock : heights[lane.kind];
    const height = Math.round((member ? memberHeight : Math.max(natural * stretch, lowest)) * scale);
    rows.push({ lane, top: y, height, band, member, heading, boxed });
    y += height;
  };
  const addSlim = (lane: Lane) => {
    const height = Math.round(Math.max(rules.sampleHeight * stretch, 2) * scale);
    y += Math.round(Math.max(1.5 * stretch * scale, 1));
    rows.push({ lane, top: y, height, band: 0, member: true, slim: true });
    y += height;
  };
  lanes.forEach((lane, i) => {
    const { box, kind } = lane;
    const [previous, boxed] = [lanes[i - 1], box !== undefined];
    const opens = boxed && previous?.box !== box;
    const parted = previous && previous.kind !== kind;
    const space = (parted ? sectionGap : kind === "thread" ? 2 * gap : gap) * air;
    if (opens) y += Math.round(Math.max(2 * gap * air, 3 * scale));
    if (opens) boxes.push({ top: y, height: 0 });
    // A simulation's GIL names its process, which saves a line.
    const headed = opens && (kind !== "gil" || layout.meta.origin !== "simulated");
    const heading = headed ? boxHeading(box ?? 0, layout.meta) : undefined;
    add(lane, false, opens ? padding : boxed ? Math.max(gap * air, 2 * scale) : Math.max(space, scale), boxed, heading);
    if (opened.includes(lane.id)) {
      for (const member of lane.members ?? []) add(member, true, 2 * scale, boxed);
    } else if (show && kind === "thread" && lane.members) {
      y += padding;
      sampleOf(lane.members).forEach(addSlim);
    }
    const last = boxes.at(-1);
    if (!last || !boxed || lanes[i + 1]?.box === box) return;
    y += padding;
    last.height = y - last.top;
  });
  const foot = request.timed ? Math.round(footHeight * scale) : 0;
  return { rows, boxes, foot, rowsHeight: y + foot + Math.round(4 * scale) };
}

function withCoresFolded(lanes: BoxedLane[]): BoxedLane[] {
  const members = lanes.filter(({ kind }) => kind === "core" || kind === "load");
  const [first] = members;
  if (!first || members.length < 2) return lanes;
  return [...lanes.filter((lane) => !members.includes(lane)), { ...first, id: `${first.kind}s`, members }];
}

/** Lays out a timeline. Its left and right depend on width and scale alone, so that stacked timelines line up. */
export function arrange(layout: Layout, request: GeometryRequest): Geometry {
  const { width, scale, show } = request;
  const narrow = width < 480 * scale;
  const left = narrow ? 0 : Math.round(Math.min(Math.max(width * 0.115, 108 * scale), 140 * scale));
  const overview = { top: 0, height: request.overview ? Math.round(24 * scale) : 0 };
  const ruler = {
    top: overview.height + (request.overview ? Math.round(6 * scale) : 0),
    height: request.ruler ? Math.round(22 * scale) : 0,
  };
  const findings = {
    top: ruler.top + ruler.height,
    height: Math.round(request.findingRows * findingRowHeight * scale),
  };
  const above = findings.top + findings.height;
  const plots = (stretch: number) => {
    const height = show ? Math.max(plotHeight * stretch, leastPlotHeight) : variableHeight;
    return Math.round(request.variableRows * (height + (narrow ? nameHeight : 0)) * scale);
  };
  // Open folds scroll, so that opening one moves nothing above it.
  const closed = { ...request, opened: [] };
  const need = (lanes: BoxedLane[], stretch: number) =>
    above + plots(stretch) + place(layout, lanes, closed, narrow, stretch).rowsHeight;

  const all = lanesOf(layout, show);
  // A slide that asks for the cores means each of them.
  const folded = show ? all : withCoresFolded(all);
  const fewest = show ? all : withCoresFolded(unboxedLanesOf(layout));
  const least = need(fewest, show ? leastBanded : 0);
  const given = request.height ?? Infinity;
  const cramped = given >= need(folded, 0) ? folded : fewest;
  const drawn = given >= need(all, 0.3) ? all : cramped;

  // The lanes stretch or shrink to their room. A phone's window changes height as it scrolls, so there the ceiling is ignored.
  const fixed = above + plots(1);
  const most = Math.min(fixed + tallest * scale, narrow ? Infinity : request.ceiling);
  const room = request.height ?? Math.min(Math.max(need(drawn, 1), fixed + comfortable * scale), most);
  let [low, high] = request.height === null ? [0.5, narrow ? 1 : 1.35] : [0, show ? slideStretch : 3];
  for (let i = 0; i < 9; i++) {
    const middle = (low + high) / 2;
    if (need(drawn, middle) <= room) low = middle;
    else high = middle;
  }
  const { rows, boxes, foot, rowsHeight } = place(layout, drawn, request, narrow, low);
  const variables = { top: above, height: plots(low) };
  const top = variables.top + variables.height;
  const lanes = {
    top,
    height: Math.max(1, request.height === null ? Math.min(rowsHeight, Math.round(tallest * scale)) : room - top),
  };
  const right = width - (narrow ? 0 : 10); // clear of the scroll bar
  return {
    width,
    height: top + lanes.height,
    left,
    right,
    narrow,
    overview,
    ruler,
    findings,
    variables,
    lanes,
    rows,
    boxes,
    foot,
    rowsHeight,
    least,
    most: show && request.height !== null && !request.opened[0] ? need(all, slideStretch) + 2 : undefined,
  };
}
