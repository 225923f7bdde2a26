import assert from "node:assert/strict";
import { test } from "node:test";
import { lineOfStep } from "./step-lines";

test("a step has its own line, or that of the nearest step around it", () => {
  const lines = { "threads[0].steps[0]": 4, "threads[0].steps[0].steps[1]": 6 };
  assert.equal(lineOfStep(lines, "threads[0].steps[0].steps[1].steps[0]"), 6);
  assert.equal(lineOfStep(lines, "threads[0].steps[0].steps[10]"), 4);
  assert.equal(lineOfStep(lines, "threads[1].steps[0]"), undefined);
});
