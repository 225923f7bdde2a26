import assert from "node:assert/strict";
import { test } from "node:test";
import type { Experiment } from "../../wire";
import { MoveHistory } from "./move-history";

const experiment = (fields: Partial<Experiment>) => ({ program: "a()", python: "3.9", ...fields }) as Experiment;

test("a move is undone only in the program and version in which it was made", () => {
  const history = new MoveHistory();
  history.add(experiment({ schedule: "first" }), "first", "second");
  history.add(experiment({ program: "b()" }), "other", "second");
  assert.equal(history.before(experiment({ schedule: "second" }), "second"), "first");
  assert.equal(history.before(experiment({ program: "b()" }), "second"), "other");
  assert.equal(history.before(experiment({ python: "3.13" }), "second"), undefined);
});

test("the programs that were played longest ago are forgotten", () => {
  const history = new MoveHistory();
  const programs = ["a", "b", "c", "d", "a", "e"];
  for (const program of programs) history.add(experiment({ program }), "first", "second");
  assert.deepEqual(
    programs.filter((program) => !history.before(experiment({ program }), "second")),
    ["b"],
  );
});
