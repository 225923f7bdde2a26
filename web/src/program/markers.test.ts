import assert from "node:assert/strict";
import { test } from "node:test";
import look from "../../../trace/tile/look.json";
import type { ThreadLine } from "../wire";
import { markersByLine, statusText } from "./markers";
import { statusOf } from "../state/thread-status";

const at = (thread: number, line: number | undefined, state: string): ThreadLine => ({
  thread,
  name: `t${thread}`,
  line,
  state,
});

test("threads that do the same on one line share a label, and the one that runs comes first", () => {
  const threads = [
    at(0, 3, "sleeping"),
    at(1, 3, "waiting-gil"),
    at(2, 3, "holding"),
    at(3, 3, "waiting-gil"),
    at(4, undefined, "io"),
  ];
  const groups = [...markersByLine(threads, 3)].map(([line, groups]) => [
    line,
    groups.map(({ status, threads }) => [status, ...threads.map(({ thread }) => thread)].join(" ")),
  ]);
  assert.deepEqual(groups, [[3, ["runs 2", "waitsGIL 3 1", "sleeps 0"]]]);
});

test("only a state in which a thread is on a core counts as running", () => {
  const running = look.states
    .map(({ name }) => name)
    .filter((state) => state !== "absent" && statusOf({ state }) === "runs");
  assert.deepEqual(running, ["holding", "holding-native", "running", "native", "collecting", "switching", "launching"]);
});

test("a blocked thread names its lock and that lock's owner", () => {
  assert.equal(
    statusText({ ...at(1, 3, "blocked"), on: "lock", owner: "Thread-2 (work)" }),
    "blocked on lock, held by Thread-2",
  );
});
