import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import type { Api } from "./http";
import { Poller } from "./poller";

test("questions that never stop leave a slow server most of its time, until they do stop", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  mock.method(performance, "now", () => Date.now());
  let asked = 0;
  const request = () => {
    asked++;
    return new Promise((resolve) => setTimeout(resolve, 100));
  };
  const poller = new Poller({ request } as unknown as Api, 30, () => undefined);
  const run = async (ms: number) => {
    for (let i = 0; i < ms; i += 10) {
      void poller.want(String(Date.now()));
      mock.timers.tick(10);
      await settle();
    }
  };
  poller.setEndless(true);
  await run(1200);
  assert.equal(asked, 3);
  poller.setEndless(false);
  await run(20);
  assert.equal(asked, 4);
  poller.stop();
});
