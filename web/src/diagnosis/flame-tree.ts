// The bars of a flame graph: a call tree summed by function.
import type { CallNode, CallTree, Frame } from "../wire";

export type Weight = "caused" | "waited" | "held" | "native" | "blocked";

export interface Bar {
  /** It names the bar's path from the root, so it is the same in another range or by another weight. */
  id: string;
  /** The function, at its costliest line. The root and the bar of all libraries have none. */
  frame?: Frame;
  library: boolean;
  /** Seconds, with all that it calls. */
  time: number;
  caller?: Bar;
  /** The widest is first. */
  callees: Bar[];
}

/** A bar in its place. Left and width are shares of the graph's width. */
export interface Placed {
  bar: Bar;
  depth: number;
  left: number;
  width: number;
}

/** No bar is drawn that is a smaller share of the width than this. */
const thinnest = 0.004;

/**
 * Keeps the program's own frames, and the library function that the last of them called.
 * A stack with none goes under one bar for all libraries, which is the gap in the result.
 */
function folded(stack: CallNode[]): (CallNode | undefined)[] {
  const own = stack.filter(({ library }) => !library);
  const last = own.at(-1);
  if (!last) return [undefined, stack.at(-1)];
  return [...own, ...stack.slice(stack.indexOf(last) + 1).slice(0, 1)];
}

export function barsOf({ nodes }: CallTree, weight: Weight, withLibraries: boolean): Bar {
  const root: Bar = { id: "", library: false, time: 0, callees: [] };
  const known = new Map<Bar, { callees: Map<string, Bar>; lines: Map<number, number> }>();
  const factsOf = (bar: Bar) => {
    const facts = known.get(bar) ?? { callees: new Map<string, Bar>(), lines: new Map<number, number>() };
    known.set(bar, facts);
    return facts;
  };
  const descend = (caller: Bar, node: CallNode | undefined, time: number): Bar => {
    const frame = node?.frame;
    const name = frame ? `${frame.function} ${frame.file}` : "";
    let bar = factsOf(caller).callees.get(name);
    if (!bar) {
      bar = { id: `${caller.id}\n${name}`, frame, library: !node || !!node.library, time: 0, caller, callees: [] };
      factsOf(caller).callees.set(name, bar);
      caller.callees.push(bar);
    }
    bar.time += time;
    if (frame && bar.frame) {
      const { lines } = factsOf(bar);
      const onLine = (lines.get(frame.line) ?? 0) + time;
      if (onLine > (lines.get(bar.frame.line) ?? 0)) bar.frame = frame;
      lines.set(frame.line, onLine);
    }
    return bar;
  };
  for (const node of nodes) {
    const time = node[`${weight}_s`];
    if (!time) continue;
    const stack: CallNode[] = [];
    for (let at: CallNode | undefined = node; at; at = nodes[at.caller]) stack.push(at);
    stack.reverse();
    root.time += time;
    (withLibraries ? stack : folded(stack)).reduce((caller, frame) => descend(caller, frame, time), root);
  }
  for (const { callees } of known.keys()) callees.sort((a, b) => b.time - a.time);
  return root;
}

/** The bar with an id, or else the nearest of its callers that the graph has. */
export function find(root: Bar, id: string): Bar {
  const next = root.callees.find((bar) => id === bar.id || id.startsWith(`${bar.id}\n`));
  return next ? find(next, id) : root;
}

/** Lays out a graph in which one bar and its callers fill the width. Each depth is in order from the left. */
export function place(zoomed: Bar): Placed[] {
  const callers: Bar[] = [];
  for (let bar: Bar | undefined = zoomed; bar; bar = bar.caller) callers.unshift(bar);
  const placed = callers.map((bar, depth) => ({ bar, depth, left: 0, width: 1 }));
  const addCallees = ({ bar, depth, left }: Placed) => {
    for (const callee of bar.callees) {
      const next = { bar: callee, depth: depth + 1, left, width: callee.time / zoomed.time };
      if (next.width < thinnest) return;
      placed.push(next);
      addCallees(next);
      left += next.width;
    }
  };
  addCallees({ bar: zoomed, depth: callers.length - 1, left: 0, width: 1 });
  return placed;
}

/** The bar that an arrow key leads to. */
export function neighbour(placed: Placed[], from: Bar, key: string): Bar | undefined {
  const depth = placed.find(({ bar }) => bar === from)?.depth;
  const row = placed.filter((other) => other.depth === depth).map(({ bar }) => bar);
  const moves: Record<string, Bar | undefined> = {
    ArrowUp: from.caller,
    ArrowDown: placed.find(({ bar }) => bar.caller === from)?.bar,
    ArrowLeft: row[row.indexOf(from) - 1],
    ArrowRight: row[row.indexOf(from) + 1],
  };
  return moves[key];
}

/** The function of the program's own in which most time ended up, with the libraries that it called. */
export function costliest(root: Bar): Bar {
  let [best, most] = [root, 0];
  const visit = (bar: Bar): number => {
    const inOwnCallees = bar.callees.reduce((sum, callee) => sum + visit(callee), 0);
    if (bar.library || !bar.frame) return inOwnCallees;
    if (bar.time - inOwnCallees > most) [best, most] = [bar, bar.time - inOwnCallees];
    return bar.time;
  };
  visit(root);
  return best;
}
