import assert from "node:assert/strict";
import { test } from "node:test";
import { priorLoad } from "./prior-load";

test("a machine is crowded only if the run would miss the cores that are in use", () => {
  assert.equal(priorLoad([1, 0], 2), 0.5);
  assert.equal(priorLoad([1, 0], 1), undefined);
  assert.equal(priorLoad([0.1, 0.1], 8), undefined);
  assert.equal(priorLoad([1, 1, 0, 0], 2), undefined);
  assert.equal(priorLoad([], 2), undefined);
});
