import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Refusal } from "../api/reply";
import { textOf } from "./outline";
import type { Experiment, Parsed } from "../wire";
import { RunDocument, soundRevision } from "./document";

const parsedOf = (cores: number): Parsed => ({
  experiment: { cores } as Experiment,
  yaml: String(cores),
  fragment: "",
});

/** A document on a server whose only experiments are numbers of cores, and that answers when told to. */
function setUp(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const waiting: (() => void)[] = [];
  const server = { down: false };
  const answer = async (text: string, yaml?: string): Promise<Parsed> => {
    await new Promise<void>((resolve) => waiting.push(resolve));
    if (server.down) throw new TypeError("Failed to fetch");
    if (!(Number(text) > 0)) throw new Refusal({ code: "bad-input", message: "not a number", yaml });
    return parsedOf(Number(text));
  };
  const ran: number[] = [];
  const amended: boolean[] = [];
  const document = new RunDocument(
    {
      read: (text) => answer(text),
      write: ({ program, cores }) => answer(textOf(program ?? cores), textOf(cores)),
      run({ amending }, { experiment }, commit) {
        ran.push(experiment.cores);
        amended.push(amending);
        commit();
      },
    },
    soundRevision(parsedOf(2)),
  );
  const settle = async (ms = 5000) => {
    t.mock.timers.tick(ms);
    for (const resolve of waiting.splice(0).reverse()) resolve();
    await setImmediate();
  };
  const setCores = (cores: number | string) => document.edit(() => ({ cores }));
  return { document, ran, amended, server, settle, setCores };
}

test("only the latest edit counts, in whatever order the answers come", async (t) => {
  const { document, ran, settle, setCores } = setUp(t);
  void setCores(3);
  void setCores(4);
  await settle();
  assert.deepEqual([ran, document.now.value.text], [[4], "4"]);
});

test("an edit of the outline waits for what was just typed, and builds on it", async (t) => {
  const { document, ran, settle } = setUp(t);
  document.type("7");
  for (let press = 0; press < 2; press++) void document.edit(({ cores }) => ({ cores: Number(cores) + 1 }));
  await settle();
  await settle();
  assert.deepEqual(ran, [7, 9]);
});

test("a faulty outline reaches the text, and a faulty text is never overwritten", async (t) => {
  const { document, ran, settle, setCores } = setUp(t);
  void setCores("many");
  await settle();
  assert.equal(document.now.value.text, "many");
  document.type("many more");
  const made = setCores(3);
  await settle();
  assert.deepEqual([await made, document.now.value.text, ran], [false, "many more", []]);
});

test("going back to a saved state can be undone, to a text that never ran", async (t) => {
  const { document, settle } = setUp(t);
  const saved = document.saved();
  document.type("typing");
  document.restore(saved, parsedOf(2));
  assert.equal(document.now.value.text, "2");
  document.history.undo();
  await settle();
  assert.deepEqual([document.now.value.text, document.problem.value?.message], ["typing", "not a number"]);
});

test("an edit made while the server is down is sent when it is back", async (t) => {
  const { document, ran, server, settle, setCores } = setUp(t);
  server.down = true;
  void setCores(5);
  await settle();
  assert.deepEqual([document.delay.value?.message, ran], ["the server cannot be reached", []]);
  server.down = false;
  await settle();
  assert.deepEqual([document.delay.value, ran], [undefined, [5]]);
});

test("a program runs at each key, and what is typed without a pause is one step of undo and of Back", async (t) => {
  const { document, ran, amended, settle } = setUp(t);
  for (const [program, pauseMs] of [
    ["x", 100],
    ["3", 100],
    ["34", 5000],
    ["345", 100],
    ["3456", 100],
  ] as const) {
    document.typeProgram(program);
    await settle(pauseMs);
  }
  assert.deepEqual(ran, [3, 34, 345, 3456]);
  assert.deepEqual(amended, [false, true, false, true]);
  document.history.undo();
  assert.equal(document.now.value.outline.program, "34");
  document.history.undo();
  assert.equal(document.now.value.text, "2");
});
