// The part that times the static site in headless Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { LessonEntry, Run } from "../web/src/wire";
import { buildSite, isKept, StaticHost } from "../web/test/site";
import { ask, withServer } from "./gilscope.mts";
import { countdown } from "./inputs.mts";
import { Tab } from "./tab.mts";
import { quantile, type Table } from "./table.mts";

const bytesPerMs = 10e6 / 8 / 1000;
const roundTripMs = 40;
let folder: string | undefined;

/** Holds up each file as a link of 10 Mbit/s would. Chromium's own throttle does not reach every worker. */
function slowLink(): StaticHost["filter"] {
  let freeAt = 0;
  return async (_, contents) => {
    freeAt = Math.max(freeAt, performance.now()) + contents.length / bytesPerMs;
    await sleep(freeAt - performance.now() + roundTripMs);
    return contents;
  };
}

/** Runs in the page. Asks the site's engine or a server for a run, and returns the milliseconds until it is over. */
async function timeRun(experiment: string): Promise<number> {
  const [start, post] = [performance.now(), { method: "POST", body: experiment }];
  const answer = await (globalThis.gilscopeTransport?.fetch("api/runs", post) ?? fetch("api/runs", post));
  if (((await answer.json()) as Run).summary?.partial ?? !answer.ok) throw new Error("The run did not finish.");
  return performance.now() - start;
}

function untilEngine(tab: Tab): Promise<number> {
  return tab.page.evaluate(async () => {
    await globalThis.gilscopeTransport?.fetch("api/schema", {});
    return performance.now();
  });
}

async function arrive(table: Table, tab: Tab, host: StaticHost, folder: string): Promise<void> {
  const sentKB = () => host.sent.reduce((sum, { bytes }) => sum + bytes / 1000, 0);
  host.filter = slowLink();
  table.note("The first screen's picture", { "Time, ms": await tab.visit(host.url) });
  table.note("The engine is ready", { "Time, ms": await untilEngine(tab) });
  await tab.page.waitForFunction(isKept);
  const gzipped = host.sent.map(({ file }) => readFileSync(join(folder, file))).map((data) => gzipSync(data).length);
  table.note("All of a first visit", {
    "Download, KB": sentKB(),
    "From a host that gzips, KB": gzipped.reduce((sum, bytes) => sum + bytes / 1000, 0),
  });
  table.note("… the engine alone", {
    "Download, KB": (host.sent.find(({ file }) => file.startsWith("assets/engine-"))?.bytes ?? NaN) / 1000,
  });
  await tab.page.goto("about:blank");
  table.note("A later visit: the picture", { "Time, ms": await tab.visit(host.url) });
  table.note("A later visit: the engine is ready", { "Time, ms": await untilEngine(tab) });
}

async function useControls(table: Table, tab: Tab, lessons: LessonEntry[]): Promise<void> {
  const times = { "its first part": [] as number[], "its whole picture": [] as number[] };
  await tab.page.evaluate(() => localStorage.setItem("gilscope.allControls", "true"));
  await tab.page.reload();
  await untilEngine(tab);
  for (const { id } of lessons) {
    await tab.page.evaluate(`performance.mark("act"), location.hash = "lesson=${id}&step=sandbox"`);
    await tab.untilDrawn();
    await tab.settle(300);
    await tab.page.getByRole("button", { name: "Increase Cores", exact: true }).click();
    times["its first part"].push(await tab.untilDrawn("begun"));
    times["its whole picture"].push(await tab.untilDrawn());
  }
  for (const [until, all] of Object.entries(times)) {
    table.note(`One more core, to ${until}: the median lesson`, { "Time, ms": quantile(all, 0.5) });
    table.note(`One more core, to ${until}: the slowest`, { "Time, ms": quantile(all, 1) });
  }
}

export async function site(table: Table): Promise<void> {
  const built = (folder ??= buildSite());
  const host = await new StaticHost(built).start();
  const program = readFileSync(join(import.meta.dirname, "python/whole/primes.py"), "utf8");
  await Tab.use((tab) =>
    withServer(async (server) => {
      await arrive(table, tab, host, built);
      await useControls(table, tab, await ask<LessonEntry[]>(server, "api/lessons"));
      for (const [name, url] of Object.entries({ "in the browser": host.url, "on a server": server.url })) {
        await tab.page.emulateMedia({ reducedMotion: "reduce" });
        await tab.page.goto("about:blank");
        await tab.visit(url);
        await untilEngine(tab);
        await tab.settle();
        table.note(`A countdown of 20M, ${name}`, { "Time, ms": await tab.page.evaluate(timeRun, countdown(20e6)) });
        table.note(`primes.py, ${name}`, { "Time, ms": await tab.page.evaluate(timeRun, JSON.stringify({ program })) });
      }
    }),
  ).finally(() => host.stop());
}
