import assert from "node:assert/strict";
import { test } from "node:test";
import type { CallNode } from "../wire";
import { barsOf, costliest, find, neighbour, place, type Bar } from "./flame-tree";

const node = (caller: number, name: string, line: number, caused_s?: number): CallNode => ({
  caller,
  frame: { function: name, file: "a.py", line },
  library: name.startsWith("lib"),
  caused_s,
});
const nodes = [
  node(-1, "lib_run", 1, 1),
  node(0, "handle", 2),
  node(1, "lib_loads", 3),
  node(2, "lib_scan", 4, 2),
  node(0, "handle", 5),
  node(4, "sum", 6, 2),
  node(4, "sum", 7, 3),
];
const tree = { sampled: true, nodes };
const outline = ({ frame, time, callees }: Bar): string =>
  `${frame ? `${frame.function}:${frame.line}` : "*"}=${time}(${callees.map(outline).join()})`;

test("library frames fold, lines are summed, and no time is lost", () => {
  assert.equal(outline(barsOf(tree, "caused", false)), "*=8(handle:5=7(sum:7=5(),lib_loads:3=2()),*=1(lib_run:1=1()))");
  assert.equal(
    outline(barsOf(tree, "caused", true)),
    "*=8(lib_run:1=8(handle:5=7(sum:7=5(),lib_loads:3=2(lib_scan:4=2()))))",
  );
  assert.equal(outline(barsOf(tree, "blocked", true)), "*=0()");
});

test("a zoomed bar fills the width, and keys move among those that are drawn", () => {
  const root = barsOf(tree, "caused", false);
  const sum = costliest(root);
  assert.equal(sum.frame?.function, "sum");
  assert.equal(find(root, `${sum.id}\ngone`), sum);
  const placed = place(sum.caller ?? root);
  assert.deepEqual(
    placed.map(({ depth, left, width }) => [depth, left, width]),
    [
      [0, 0, 1],
      [1, 0, 1],
      [2, 0, 5 / 7],
      [2, 5 / 7, 2 / 7],
    ],
  );
  assert.equal(neighbour(placed, sum, "ArrowRight")?.frame?.function, "lib_loads");
  assert.equal(neighbour(placed, sum, "ArrowDown"), undefined);
});
