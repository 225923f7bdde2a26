import assert from "node:assert/strict";
import { test } from "node:test";
import type { Experiment, Thread } from "../wire";
import { differences } from "./differences";

const hog: Thread = { name: "hog", count: 1, priority: "normal", steps: [{ python: "1ms" }] };
const base = { python: "2.7", cores: 2, threads: [hog] } as Experiment;

test("only what differs is listed", () => {
  const edited = { ...base, threads: [{ ...hog, steps: [{ python: "2ms" }], process: true }] };
  assert.deepEqual(differences([base, { ...base, cores: 1 }, edited]), [
    { path: "cores", values: ["2", "1", "2"] },
    { path: "hog.steps[0].python", values: ["1ms", "1ms", "2ms"] },
    { path: "hog.process", values: [undefined, undefined, "true"] },
  ]);
});

test("a thread that one run lacks is one difference, wherever it is put", () => {
  assert.deepEqual(differences([base, { ...base, threads: [{ ...hog, name: "new" }, hog] }]), [
    { path: "new.count", values: ["0", "1"] },
  ]);
});

test("the runs that have a thread are still compared on it", () => {
  const withNew = (python: string) => ({ ...base, threads: [hog, { ...hog, name: "new", steps: [{ python }] }] });
  assert.deepEqual(differences([base, withNew("1ms"), withNew("2ms")]), [
    { path: "new.count", values: ["0", "1", "1"] },
    { path: "new.steps[0].python", values: [undefined, "1ms", "2ms"] },
  ]);
});

test("a step that one run lacks is one difference, whatever is in it", () => {
  const steps = [...hog.steps, { lock: "a", steps: [{ io: "1ms" }, { python: "1ms" }] }];
  assert.deepEqual(differences([base, { ...base, threads: [{ ...hog, steps, affinity: [1] }] }]), [
    { path: "hog.steps[1]", values: [undefined, "lock: a, steps: …"] },
    { path: "hog.affinity[0]", values: [undefined, "1"] },
  ]);
});

test("no experiments have no differences", () => {
  assert.deepEqual(differences([]), []);
});

test("programs differ by their first changed line", () => {
  const programs = ["a = 1\nif a:\n    b = 2\n", "a = 1\nif a:\n    b = 3\nc = 4\n"].map((program) => ({
    ...base,
    program,
  }));
  assert.deepEqual(differences(programs), [{ path: "program:3", values: ["b = 2", "b = 3"] }]);
});

test("a program and steps differ in their form, and not in each line and thread", () => {
  assert.deepEqual(differences([{ ...base, threads: [], program: "a = 1\n" }, base]), [
    { path: "form", values: ["a program", "steps"] },
  ]);
});
