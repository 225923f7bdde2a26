import assert from "node:assert/strict";
import { test } from "node:test";
import { assumptionOf, assumptionText, stepsOf } from "./assumption";

test("every answer about a call is read back from its steps, which keep their callbacks", () => {
  for (const work of ["computes", "waits"] as const) {
    for (const gil of ["holds", "releases"] as const) {
      const answers = { work, gil, time: "5ms" };
      assert.deepEqual(assumptionOf(stepsOf(answers, [])), answers);
      assert.equal(stepsOf(answers, [{ native: "1s", callbacks: 3 }])[0]?.callbacks, 3);
    }
  }
});

test("an assumption is told in full", () => {
  assert.equal(
    assumptionText([{ python: "1ms" }, { io: "50ms" }]),
    "runs Python (1ms), then waits (50ms) without the GIL",
  );
});
