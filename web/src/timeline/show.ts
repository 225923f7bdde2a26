// Which lanes and marks a picture has, and in what order.
import type { Lane, Layout, Meta, Show } from "../wire";
import { look } from "./look";

/** A lane, with the interpreter whose box it stands in if there are several. */
export interface BoxedLane extends Lane {
  box?: number;
}

const usualLanes = ["gil", "threads"];

export function showsMark(show: Show | undefined, name: string | undefined): boolean {
  return !show || (show.marks ?? []).includes(name ?? "");
}

function interpreterOf({ kind, index }: Lane, { threads }: Meta): number {
  return kind === "gil" ? index : (threads[index]?.interpreter ?? 0);
}

function chosenLanes({ lanes, meta }: Layout, show: Show): Lane[] {
  const kinds = (show.lanes?.length ? show.lanes : usualLanes).flatMap((name) => look.show.lanes[name] ?? []);
  const hidden = (...names: string[]) => names.some((name) => show.hide?.includes(name));
  const threads = meta.threads.map((thread) => ({ ...thread, hidden: hidden(thread.name, thread.group) }));
  return lanes.filter((lane) => {
    if (!kinds.includes(lane.kind)) return false;
    if (lane.kind === "thread") return !(lane.members ? hidden(lane.name) : threads[lane.index]?.hidden);
    if (lane.kind !== "gil") return !hidden(lane.name);
    return !!lane.members || threads.some((thread) => thread.interpreter === lane.index && !thread.hidden);
  });
}

/** Leaves out each GIL, of several, that has one thread: its lane would only repeat that thread's. */
function withoutLoneGILs(lanes: Lane[], { threads }: Meta): Lane[] {
  const sizes = new Map<number, number>();
  for (const { interpreter } of threads) sizes.set(interpreter, (sizes.get(interpreter) ?? 0) + 1);
  const shared = ({ index, members }: Lane): boolean => members?.some(shared) ?? (sizes.get(index) ?? 0) > 1;
  return lanes.filter((lane) => lane.kind !== "gil" || shared(lane));
}

/** The lanes to draw. Each interpreter, of several, has its GIL and its threads together, unless a fold mixes them. */
export function lanesOf(layout: Layout, show?: Show): BoxedLane[] {
  const { meta } = layout;
  const chosen = show ? chosenLanes(layout, show) : layout.lanes;
  if (meta.interpreters.length < 2) return chosen;
  const belongs = ({ kind }: Lane) => kind === "gil" || kind === "thread";
  const mixes = (lane: Lane) => lane.members?.some((one) => interpreterOf(one, meta) !== interpreterOf(lane, meta));
  const mixed = chosen.filter(belongs).some(mixes);
  // A recording may have many processes, and its reader knows that each has a GIL.
  const lanes = mixed || meta.origin !== "simulated" ? withoutLoneGILs(chosen, meta) : chosen;
  const boxed = lanes
    .filter((lane) => belongs(lane) && !mixes(lane))
    .map((lane) => ({ ...lane, box: interpreterOf(lane, meta) }))
    .sort((a, b) => a.box - b.box);
  if (meta.origin === "simulated" && (mixed || boxed[0]?.box === boxed.at(-1)?.box)) return lanes;
  return [...lanes.filter((lane) => belongs(lane) && mixes(lane)), ...boxed, ...lanes.filter((lane) => !belongs(lane))];
}

/** The lanes where there is no room for a simulation's boxes. A recording keeps its own, which name its processes. */
export function unboxedLanesOf(layout: Layout): BoxedLane[] {
  const { lanes, meta } = layout;
  return meta.origin === "simulated" && meta.interpreters.length > 1 ? withoutLoneGILs(lanes, meta) : lanesOf(layout);
}
