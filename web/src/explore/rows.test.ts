import assert from "node:assert/strict";
import { test } from "node:test";
import type { Ending, Report } from "../wire";
import { gistOf, rowsOf, tellingLines } from "./rows";

function report(complete: boolean, ...outcomes: [key: string, ending: Ending][]): Report {
  const rest = { stdout: "", exception: "", link: "", schedule: "0", switches: 0, story: { en: "" } };
  const listed = outcomes.map(([key, ending]) => ({ ...rest, key, ending }));
  return { python: "", complete, schedules: 1, extent: { en: "" }, outcomes: listed };
}

test("an outcome has one row, whichever versions have it, and failures come first", () => {
  const rows = rowsOf([report(true, ["a", "finished"]), undefined, report(true, ["a", "finished"], ["b", "deadlock"])]);
  assert.deepEqual(
    rows.map(({ cells }) => cells.map((cell) => cell?.key)),
    [
      [undefined, undefined, "b"],
      ["a", undefined, "a"],
    ],
  );
});

test("only a complete search with one good outcome is safe", () => {
  assert.equal(gistOf(report(true, ["a", "finished"])), "safe");
  assert.equal(gistOf(report(false, ["a", "finished"])), "open");
  assert.equal(gistOf({ ...report(true, ["a", "finished"]), unlisted: 1 }), "open");
  assert.equal(gistOf(report(true, ["a", "limit"])), "endless");
  assert.equal(gistOf(report(false, ["a", "finished"], ["b", "finished"])), "varies");
  assert.equal(gistOf(report(false, ["a", "raised"])), "fails");
  assert.equal(gistOf(undefined), "open");
});

test("a long output is cut to the lines that set it apart", () => {
  assert.deepEqual(tellingLines("a\nb\nc\nd\n", ["a\nx\nc\nd\n"], 2), { lines: ["b"], cut: true });
  assert.deepEqual(tellingLines("a\nb\nc\n", [], 2), { lines: ["b", "c"], cut: true });
  assert.deepEqual(tellingLines("", ["a\n"], 2), { lines: [], cut: false });
});
