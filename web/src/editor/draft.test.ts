import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Refusal } from "../api/reply";
import type { Experiment, Parsed } from "../wire";
import { Draft } from "./draft";
import { move, put, renameThread, type Outline } from "./outline";

const withCores = (cores: number) => ({ cores, threads: [{ name: "a" }] }) as Experiment;

/** A draft on a server whose only experiments are numbers of cores, and that answers when told to. */
function setUp(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const waiting: (() => void)[] = [];
  const server = { down: false };
  const answer = async (cores: number): Promise<Parsed> => {
    await new Promise<void>((resolve) => waiting.push(resolve));
    if (server.down) throw new TypeError("Failed to fetch");
    if (!(cores > 0)) throw new Refusal({ code: "bad-input", message: "not a number" });
    return { experiment: withCores(cores), yaml: String(cores), fragment: "" };
  };
  const draft = new Draft({
    parse: (text) => answer(text.size),
    write: (outline) => answer(Number(outline.cores)),
  });
  const sent: number[] = [];
  draft.onChange = ({ cores }) => sent.push(cores);
  const ask = () => t.mock.timers.tick(5000);
  const settle = async () => {
    ask();
    for (const resolve of waiting.splice(0).reverse()) resolve();
    await setImmediate();
  };
  const setCores = (cores: number | string) => draft.edit((outline) => put(outline, ["cores"], cores));
  draft.follow(withCores(2));
  return { draft, sent, server, ask, settle, setCores };
}

test("only the latest edit counts, in whatever order the answers come", async (t) => {
  const { draft, sent, ask, settle, setCores } = setUp(t);
  setCores(3);
  ask();
  setCores(4);
  await settle();
  assert.deepEqual([sent, draft.now.value.text], [[4], "4"]);
});

test("a late echo of an earlier edit does not disturb what is being typed", async (t) => {
  const { draft, settle, setCores } = setUp(t);
  setCores(3);
  await settle();
  draft.type("typing");
  draft.follow(withCores(3));
  assert.equal(draft.now.value.text, "typing");
});

test("a change from outside can be undone, back to a faulty draft", async (t) => {
  const { draft, sent, settle, setCores } = setUp(t);
  setCores("many");
  await settle();
  draft.follow(withCores(8));
  await settle();
  assert.deepEqual([draft.problem.value, draft.now.value.text], [undefined, "8"]);
  draft.undo();
  await settle();
  assert.deepEqual([draft.problem.value?.message, draft.now.value.outline.cores, sent], ["not a number", "many", []]);
});

test("an edit made while the server is down is sent when it is back", async (t) => {
  const { draft, sent, server, settle, setCores } = setUp(t);
  server.down = true;
  setCores(5);
  await settle();
  assert.deepEqual([draft.offline.value, sent], [true, []]);
  server.down = false;
  await settle();
  assert.deepEqual([draft.offline.value, sent], [false, [5]]);
});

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
