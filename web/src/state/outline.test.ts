import assert from "node:assert/strict";
import { test } from "node:test";
import { move, renameThread, type Outline } from "./outline";

test("renaming a thread renames its starts and joins, and moving a step moves what is within it", () => {
  const loop = { repeat: 2, steps: [{ join: "b" }, { lock: "b" }] };
  const outline: Outline = { threads: [{ name: "a", steps: [{ start: "b" }, loop] }, { name: "b" }] };
  const moved = move(renameThread(outline, 1, "c"), ["threads", 0, "steps", 1], ["threads", 1, "steps", 0]);
  assert.deepEqual(moved.threads, [
    { name: "a", steps: [{ start: "c" }] },
    { name: "c", steps: [{ repeat: 2, steps: [{ join: "c" }, { lock: "b" }] }] },
  ]);
  assert.deepEqual(loop.steps[0], { join: "b" });
});
