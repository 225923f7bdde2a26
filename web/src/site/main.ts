// The static site's own script. It runs before the page's, and gives that an engine in place of a server.
import type { Question } from "../api/transport";
import type { SiteManifest } from "../wire";
import { EngineConnection } from "./connection";
import { Engine, refusal } from "./engine";
import { PreparedAnswers } from "./prepared";

/** The engine starts when it is needed, or after this long. Its download would slow the first picture's. */
const headStartMs = 1500;

const site = JSON.parse(document.getElementById("site")?.textContent ?? "") as SiteManifest;
const engine = new Engine(site);
const prepared = new PreparedAnswers(site);
const connections = new Set<EngineConnection>();
let markReady: (nothing: undefined) => void;
const firstReady = new Promise<undefined>((resolve) => (markReady = resolve));

async function preparedBody(url: string, { body }: Question): Promise<string | undefined> {
  if (body === undefined) return prepared.get(url);
  if (url !== "api/parse" || typeof body !== "string" || engine.state === "ready") return undefined;
  const parsed = await Promise.race([prepared.parse(body), firstReady]);
  return parsed && JSON.stringify(parsed);
}

/** Waits until the engine has each run that the page shows, or has failed to start. */
async function caughtUp(): Promise<void> {
  await engine.settled();
  await Promise.all([...connections].map(({ handedOver }) => handedOver));
}

globalThis.gilscopeTransport = {
  async fetch(url, question) {
    const body = await preparedBody(url, question);
    if (body !== undefined) return new Response(body);
    await caughtUp();
    return engine.state === "stopped" ? refusal(site.not_started) : engine.fetch(url, question);
  },
  connect: (path, events) => new EngineConnection(path, events, engine, prepared, connections),
  watchLoading(listener) {
    const tell = () => listener(engine.state === "loading");
    engine.watchers.add(tell);
    tell();
  },
};

engine.watchers.add(() => {
  if (engine.state !== "ready") return;
  markReady(undefined);
  for (const connection of connections) connection.handOver();
});
setTimeout(() => engine.start(), headStartMs);

// By now the browser's own cache has the engine, so it is not downloaded twice. There are no
// service workers over plain HTTP or in some frames, and the site then works only online.
firstReady.then(() => navigator.serviceWorker.register("service-worker.js")).catch(() => undefined);
