import assert from "node:assert/strict";
import { test } from "node:test";
import { Coarsening, restMs } from "./coarsening";

/** Draws 20 frames whose full cost is given, and returns the levels of the last and of one at rest. */
function levels(fullMs: number, factor: number): number[] {
  const coarsening = new Coarsening();
  let [length, last] = [1e9, 0];
  for (let frame = 0; frame < 20; frame++) {
    last = coarsening.levelsFor("run", (length *= factor), frame * 16);
    coarsening.took(fullMs / 2 ** last);
  }
  return [last, coarsening.levelsFor("run", length, 20 * 16 + restMs)];
}

test("one slow picture is enough to hurry the first frame of a zoom", () => {
  const coarsening = new Coarsening();
  assert.equal(coarsening.levelsFor("run", 1000, 0), 0);
  coarsening.took(12);
  assert.equal(coarsening.levelsFor("run", 900, 5000), 2);
});

test("only a slow zoom is drawn coarsely, and only until it rests", () => {
  assert.deepEqual(levels(16, 0.9), [2, 0]);
  assert.deepEqual(levels(3, 0.9), [0, 0]);
  assert.deepEqual(levels(16, 1), [0, 0]);
});
