import assert from "node:assert/strict";
import { test } from "node:test";
import { neighboursOf, numberOf, rewritten, sweptValues, written } from "./constant-values";

const rounds = { name: "N", type: "int", text: "10_000", value: 10_000, line: 2, offset: 4 };
const delay = { name: "DELAY", type: "float", text: "0.05", value: 0.05, line: 1, offset: 8 };

test("only a number is written into a program", () => {
  assert.deepEqual(["1_000", "20,000", " 007 ", "1e3", "-.5"].map(numberOf), [1000, 20_000, 7, 1000, -0.5]);
  for (const text of ["", "abc", "1; x", "0x10", "1,5", "1e999"]) assert.equal(numberOf(text), undefined, text);
});

test("a constant keeps its comment and its manner", () => {
  const program = "import time\nN = 10_000  # turns\nprint(N)\n";
  assert.equal(
    rewritten(program, rounds, () => written(200_000, rounds)),
    program.replace("10_000", "200_000"),
  );
  assert.equal(
    rewritten(`\n${program}`, rounds, () => "1"),
    `\n${program}`,
  );
  assert.equal(written(1, delay), "1.0");
});

test("small counts step by one, and the rest through round values", () => {
  assert.deepEqual(neighboursOf(2, "int"), { below: 1, above: 3 });
  assert.deepEqual(neighboursOf(10, "int"), { below: 9, above: 20 });
  assert.equal(sweptValues(rounds), "2_000, 5_000, 10_000, 20_000");
  assert.equal(sweptValues(delay), "0.01, 0.02, 0.05, 0.1");
});
