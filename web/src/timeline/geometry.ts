import type { Lane, Layout } from "../wire";
import { processName } from "./labels";
import { handoffMark, rules } from "./look";

export interface Box {
  top: number;
  height: number;
}

/** A lane's place, measured from the top of the scrolling lanes. */
export interface Row extends Box {
  lane: Lane;
  /** The room above it for marks. A fold's members have none, and show them inside. */
  band: number;
  member: boolean;
  /** The name of its process, if it is the first lane of that. It stands above the band and the name. */
  heading?: string;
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
  rowsHeight: number;
  /** The height below which the lanes must scroll. It does not depend on the height that they are given. */
  least: number;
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
}

// Sizes at scale 1.
export const findingRowHeight = 25;
const variableHeight = 42;
export const nameHeight = 17;
const { heights, foldHeight, memberHeight, bandHeight } = rules;
const lowest = 14;
/** Lanes that stretch less than this have no band, and show their marks inside. */
const leastBanded = 0.1;
const gap = 5;
const sectionGap = 13;
const comfortable = 340;
const tallest = 600;

function place(layout: Layout, request: GeometryRequest, opened: readonly string[], narrow: boolean, stretch: number) {
  const { scale } = request;
  const marked = layout.marks.some((mark) => mark !== handoffMark);
  const gils = layout.lanes.filter(({ kind }) => kind === "gil").length;
  const air = Math.min(stretch, 1) * scale;
  const rows: Row[] = [];
  let y = 0;
  const add = (lane: Lane, member: boolean) => {
    const previous = rows.at(-1)?.lane;
    const hasBand = marked && !member && stretch >= leastBanded && rules.banded.includes(lane.kind);
    const band = hasBand ? Math.round(bandHeight * scale * Math.min(Math.max(stretch, 0.2) ** 0.5, 1.4)) : 0;
    const parted = previous && previous.kind !== lane.kind;
    const space = member ? 2 * scale : (parted ? sectionGap : lane.kind === "thread" ? 2 * gap : gap) * air;
    y += Math.round(hasBand ? band + space / 4 : space) + (narrow ? Math.round(nameHeight * scale) : 0);
    const process = processName(lane, layout);
    const heading = !member && process !== processName(previous, layout) ? process : "";
    if (heading) y += Math.round((nameHeight + gap) * scale);
    const natural = lane.members ? foldHeight : lane.kind === "gil" && gils > 2 ? heights.lock : heights[lane.kind];
    const height = Math.round((member ? memberHeight : Math.max(natural * stretch, lowest)) * scale);
    rows.push({ lane, top: y, height, band, member, heading });
    y += height;
  };
  for (const lane of layout.lanes) {
    add(lane, false);
    if (opened.includes(lane.id)) for (const member of lane.members ?? []) add(member, true);
  }
  return { rows, rowsHeight: y + Math.round(4 * scale) };
}

/** Leaves out each GIL, of several, that has one thread: its lane would only repeat that thread's. */
function withoutLoneGILs(layout: Layout): Layout {
  const { interpreters, threads } = layout.meta;
  if (interpreters.length < 2) return layout;
  const sizes = new Map<number, number>();
  for (const { interpreter } of threads) sizes.set(interpreter, (sizes.get(interpreter) ?? 0) + 1);
  const shared = ({ index, members }: Lane): boolean => members?.some(shared) ?? (sizes.get(index) ?? 0) > 1;
  return { ...layout, lanes: layout.lanes.filter((lane) => lane.kind !== "gil" || shared(lane)) };
}

function withCoresFolded(layout: Layout): Layout {
  const members = layout.lanes.filter(({ kind }) => kind === "core" || kind === "load");
  const [first] = members;
  if (!first || members.length < 2) return layout;
  const others = layout.lanes.filter((lane) => !members.includes(lane));
  return { ...layout, lanes: [...others, { ...first, id: `${first.kind}s`, members }] };
}

/** Lays out a timeline. Its left and right depend on width and scale alone, so that stacked timelines line up. */
export function arrange(whole: Layout, request: GeometryRequest): Geometry {
  const run = withoutLoneGILs(whole);
  const { width, scale } = request;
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
  const variables = {
    top: findings.top + findings.height,
    height: Math.round(request.variableRows * (variableHeight + (narrow ? nameHeight : 0)) * scale),
  };
  const top = variables.top + variables.height;

  const folded = withCoresFolded(run);
  const least = top + place(folded, request, [], narrow, 0).rowsHeight;
  const cramped = request.height !== null && request.height < top + place(run, request, [], narrow, 0.3).rowsHeight;
  const layout = cramped ? folded : run;

  // The lanes stretch or shrink to their room. Open folds scroll, so that opening one moves nothing above it.
  const need = (stretch: number) => place(layout, request, [], narrow, stretch).rowsHeight;
  // A phone's window changes height as it scrolls, so there the ceiling is ignored.
  const most = Math.min(tallest * scale, narrow ? Infinity : request.ceiling - top);
  const room = request.height === null ? Math.min(Math.max(need(1), comfortable * scale), most) : request.height - top;
  let [low, high] = [request.height === null ? 0.5 : 0, request.height === null ? (narrow ? 1 : 1.35) : 3];
  for (let i = 0; i < 9; i++) {
    const middle = (low + high) / 2;
    if (need(middle) <= room) low = middle;
    else high = middle;
  }
  const { rows, rowsHeight } = place(layout, request, request.opened, narrow, low);
  const lanes = {
    top,
    height: Math.max(1, request.height === null ? Math.min(rowsHeight, Math.round(tallest * scale)) : room),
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
    rowsHeight,
    least,
  };
}
