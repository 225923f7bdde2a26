import assert from "node:assert/strict";
import { test } from "node:test";
import type { Experiment } from "../wire";
import { intervals, neighbours } from "./round-values";
import { stepsFor, workOf, works } from "./work";

test("the steps for a kind of work are recognised as that kind", () => {
  for (const duration of [undefined, "1s"]) {
    for (const work of works) assert.equal(workOf(stepsFor(work, { duration } as Experiment)), work);
  }
});

test("mixed steps, timers and locks are no single kind", () => {
  assert.equal(workOf([{ io: "1ms" }, { sleep: "1ms" }]), undefined);
  assert.equal(workOf([{ repeat: 3, every: "1ms", steps: [{ python: "1us" }] }]), undefined);
  assert.equal(workOf([{ lock: "a", steps: [{ python: "1us" }] }]), undefined);
});

test("the neighbours steps from any value onto its roundValues", () => {
  assert.deepEqual(neighbours(5), { below: 2, above: 10 });
  assert.deepEqual(neighbours(150), { below: 100, above: 200 });
  assert.deepEqual(neighbours(1), { below: undefined, above: 2 });
});

test("an interval steps on from the text that its own buttons wrote", () => {
  assert.deepEqual(intervals("1.5ms"), { value: "1.5ms", below: "1ms", above: "2ms" });
  assert.deepEqual(intervals("500µs"), { value: "500µs", below: "200µs", above: "1ms" });
  assert.deepEqual(intervals("15"), { value: "15", below: undefined, above: undefined });
});
