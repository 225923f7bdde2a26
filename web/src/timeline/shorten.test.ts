import assert from "node:assert/strict";
import { test } from "node:test";
import { shorten, shortenApart, withoutPool } from "./shorten";

test("a name is shortened in one place, and keeps its number whole", () => {
  for (const [text, room, short] of [
    ["sleeper ×400", 12, "sleeper ×400"],
    ["sleeper ×400", 11, "sleep… ×400"],
    ["sleeper ×4,096", 10, "sl… ×4,096"],
    ["sleeper ×400", 6, ""],
    ["ThreadPoolExecutor-0_12", 10, "Thread…_12"],
    ["waits for the GIL", 10, "waits… GIL"],
    ["1,024 cores", 6, ""],
  ] as const) {
    assert.equal(
      shorten(text, ({ length }) => length <= room),
      short,
    );
  }
});

test("names that would read alike keep the part that differs", () => {
  const names = ["consumer-group-orders-worker-1", "consumer-group-emails-worker-1", "MainThread"];
  assert.deepEqual(
    names.map((name) => shortenApart(name, names, (text) => text.length <= 12)),
    ["…orders-w…-1", "…emails-w…-1", "MainThread"],
  );
});

test("a worker's name loses its pool's kind, and keeps its number", () => {
  for (const [name, short] of [
    ["ThreadPoolExecutor-0_12", "Worker-0_12"],
    ["ForkServerProcess-3", "Process-3"],
    ["SpawnPoolWorker-1", "Worker-1"],
    ["Forklift-1", "Forklift-1"],
  ] as const) {
    assert.equal(withoutPool(name), short);
  }
});
