import assert from "node:assert/strict";
import { test } from "node:test";
import { compact, duration, percent, tied } from "./format";

test("a duration takes the unit that its rounded value belongs to", () => {
  const shown = [0, 12, 999, 1500, 999_600, 5e6, -2.5e9].map((ns) => duration(ns).replace("\u00a0", " "));
  assert.deepEqual(shown, ["0", "12 ns", "999 ns", "1.5 µs", "1 ms", "5 ms", "-2.5 s"]);
});

test("a share is never rounded to nothing or to all", () => {
  assert.deepEqual([0, 0.001, 0.48, 0.999, 1].map(percent), ["0%", "<1%", "48%", ">99%", "100%"]);
});

test("only a unit is tied to its number", () => {
  assert.equal(tied("4.35 s, 3 µs，2 steps"), "4.35\u00a0s, 3\u00a0µs，2 steps");
});

test("large figures are shortened", () => {
  assert.deepEqual([2.449, 1234, 12_345, 2e7].map(compact), ["2.45", "1,230", "12.3K", "20M"]);
});
