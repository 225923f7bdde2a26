import type { Moment } from "../wire";

export interface Node {
  kind: "thread" | "lock";
  name: string;
}

/** From a thread to the lock that it waits for, or from a lock to the thread that holds it. */
export interface Edge {
  from: Node;
  to: Node;
  /** True if following the edges from here leads back here. */
  circular: boolean;
}

/** The most threads, and the most locks. */
const most = 4;

/** Who holds and waits for what. Threads and locks take turns in the list, which is their order around a ring. */
export function waitGraph(moment: Pick<Moment, "locks" | "gils" | "threads">, hide: readonly string[] = []) {
  const busy = ({ owner, waiters }: { owner?: string; waiters: string[] }) => waiters.length * 2 + (owner ? 1 : 0);
  const own = moment.locks.filter(({ name }) => !hide.includes(name));
  // Only a C mutex is waited for with the GIL in hand, so only then can a GIL be part of a ring.
  const gils = (own.some(({ native }) => native) ? moment.gils.slice(0, 1) : [])
    .filter(({ protocol }) => protocol !== "none")
    .map(({ holder, waiters }) => ({ name: "GIL", owner: holder, waiters: waiters.map(({ name }) => name) }));
  const locks = keepBusiest([...own, ...gils], busy);
  const involved = new Set(locks.flatMap(({ owner, waiters }) => [owner, ...waiters]));
  const names = moment.threads.map(({ name }) => name).filter((name) => !hide.includes(name));
  const threads = keepBusiest(names, (name) => (involved.has(name) ? 1 : 0)).map((name): Node => ({
    kind: "thread",
    name,
  }));
  const lockNodes = locks.map(({ name }): Node => ({ kind: "lock", name }));

  const next = new Map<Node, Node>();
  lockNodes.forEach((node, i) => {
    for (const thread of threads) {
      if (locks[i]?.owner === thread.name) next.set(node, thread);
      if (locks[i]?.waiters.includes(thread.name)) next.set(thread, node);
    }
  });
  const returns = (start: Node) => {
    let at = next.get(start);
    for (let steps = 0; at && at !== start && steps < next.size; steps++) at = next.get(at);
    // A thread that waits for its own Lock may be let go by any other.
    return at === start && next.get(next.get(start) ?? start) !== start;
  };
  const edges = [...next].map(([from, to]): Edge => ({ from, to, circular: returns(from) }));
  const nodes = Array.from({ length: most }, (_, i) => [threads[i] ?? [], lockNodes[i] ?? []]).flat(2);
  return { nodes, edges };
}

/** Keeps their order, so that the drawing stays still while the run plays. */
function keepBusiest<T>(list: T[], score: (item: T) => number): T[] {
  const kept = list.toSorted((a, b) => score(b) - score(a)).slice(0, most);
  return list.filter((item) => kept.includes(item));
}
