import assert from "node:assert/strict";
import { test } from "node:test";
import { waitGraph } from "./wait-graph";

function edgesOf(locks: [name: string, owner: string, waiters: string[]][]): string[] {
  const threads = ["main", "A", "B"].map((name) => ({ name, state: "", instructions: [], current: -1, stack: [] }));
  const moment = {
    threads,
    gils: [],
    locks: locks.map(([name, owner, waiters]) => ({ name, owner, waiters, waiter_count: waiters.length })),
  };
  return waitGraph(moment)
    .edges.map(({ from, to, circular }) => `${from.name}${circular ? "=>" : "->"}${to.name}`)
    .sort();
}

test("only the waits that lead back to their thread are a circle", () => {
  assert.deepEqual(
    edgesOf([
      ["a", "A", ["B", "main"]],
      ["b", "B", ["A"]],
    ]),
    ["A=>b", "B=>a", "a=>A", "b=>B", "main->a"],
  );
  assert.deepEqual(
    edgesOf([
      ["a", "A", ["B"]],
      ["b", "A", []],
    ]),
    ["B->a", "a->A", "b->A"],
  );
});
