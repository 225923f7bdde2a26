// The parts that time the server's HTTP and websocket interfaces, over loopback.
import { on, once } from "node:events";
import { openAsBlob } from "node:fs";
import { levelFor, levelOf, tileBins } from "../web/src/timeline/grid";
import type { Layout, LessonEntry, Message, Parsed, Request, Run } from "../web/src/wire";
import type { Server } from "../web/test/server";
import { WebSocket } from "../web/test/websocket";
import { ask, resident, withServer } from "./gilscope.mts";
import { countdown, megaslices, type Inputs } from "./inputs.mts";
import { goBenchmarks } from "./packages.mts";
import type { Table } from "./table.mts";

async function stopwatch<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Times what can be asked of a run, each for the first time. */
async function browse(server: Server, { url }: Run) {
  const time = async (path: string) => (await stopwatch(() => ask(server, `${url}/${path}`)))[0];
  const [layoutMs, { lanes, end_ns }] = await stopwatch(() => ask<Layout>(server, `${url}/layout`));
  const [top, middle] = [levelFor(end_ns + 1, tileBins), Math.floor(end_ns / 2)];
  const tile = (level: number) =>
    time(`tiles/${level}/${Math.floor(middle / 2 ** level / tileBins)}?lanes=${lanes.map(({ id }) => id).join()}`);
  return {
    "Layout, ms": layoutMs,
    "Whole-run tile, ms": await tile(top),
    "Tile at 256×, ms": await tile(top - 8),
    "Moment, ms": await time(`moment?t_ns=${middle}`),
    "Step, ms": await time(`step?t_ns=${middle}&by=handoff&dir=forward`),
    "Diagnosis, ms": await time("diagnosis"),
    "SVG, ms": await time("export/svg"),
  };
}

export async function http(table: Table, inputs: Inputs): Promise<void> {
  const opening = (work: string, path: string, body: BodyInit, after?: (server: Server, run: Run) => Promise<void>) =>
    withServer(async (server) => {
      const [ms, run] = await stopwatch(() => ask<Run>(server, path, body));
      if (run.summary?.partial !== false) throw new Error(`${work} was cut short.`);
      const cost = { "Time, ms": ms, "Peak, MiB": resident(server.pid, "peak") };
      table.note(work, { ...cost, ...(await browse(server, run)) });
      await after?.(server, run);
    });
  await opening("Run: countdown of 1M", "api/runs", countdown(1e6));
  await opening("Run: 100M", "api/runs", countdown(100e6));
  await opening("Run: 100M, 8 threads", "api/runs", countdown(100e6, 8));
  await opening("Run: 100M, 4,096 threads, 256 cores", "api/runs", countdown(100e6, 4096, 256));
  await opening("Run: seeded service", "api/runs", inputs.service());
  for (const jobs of [20, 20_000]) {
    const work = `Run: seeded workers in Python, ${jobs.toLocaleString("en")} jobs`;
    await opening(work, "api/runs", JSON.stringify({ program: inputs.workers(jobs) }), async (server, { url }) => {
      const { end_ns } = await ask<Layout>(server, `${url}/layout`);
      const [ms] = await stopwatch(() => ask(server, `${url}/variables?t_ns=${Math.floor(end_ns / 2)}`));
      table.note(`\`variables\` halfway through those ${jobs.toLocaleString("en")}`, { "Time, ms": ms });
    });
  }
  for (const millions of megaslices)
    await opening(`Upload: trace, ${millions}M slices`, "api/traces", await openAsBlob(inputs.trace(millions)));
  await opening("Upload: recording", "api/traces", await openAsBlob(inputs.recording()), async (server, { url }) =>
    table.note("`what-if` of it", { "Time, ms": (await stopwatch(() => ask(server, `${url}/what-if`)))[0] }),
  );

  await withServer(async (server) => {
    const note = async <T,>(work: string, path: string, body?: string) => {
      const [ms, answer] = await stopwatch(() => ask<T>(server, path, body));
      table.note(work, { "Time, ms": ms });
      return answer;
    };
    for (const { id } of await note<LessonEntry[]>("`lessons`", "api/lessons"))
      await note("`lessons/{id}`, over all lessons", `api/lessons/${id}`);
    const { fragment } = await note<Parsed>("`parse` of the service", "api/parse", inputs.service());
    await note("`link` of it", "api/link", fragment);
    await note("`python` of it", "api/python", inputs.service());
  });
}

/** Sends a request, and reads to the last answer. Only the head of a message is looked at, so the client costs little. */
async function follow(server: Server, request: Request, first: Message["type"]) {
  const socket = new WebSocket(`${server.url}ws`);
  await once(socket, "open");
  const start = performance.now();
  socket.send(JSON.stringify(request));
  let [firstMs, bytes] = [NaN, 0];
  for await (const [message] of on(socket, "message") as AsyncIterable<[Buffer]>) {
    const type = /"type":"([\w-]+)"/.exec(message.toString("latin1", 0, 100))?.[1];
    bytes += message.length;
    if (type === first) firstMs ||= performance.now() - start;
    if (type === "error") throw new Error(message.toString());
    if (type === "done" || type === "sweep-done") break;
  }
  const ms = performance.now() - start;
  socket.terminate();
  if (!firstMs) throw new Error(`No "${first}" message came.`);
  return { "Time, ms": ms, "Peak, MiB": resident(server.pid, "peak"), "First data, ms": firstMs, MB: bytes / 1e6 };
}

export async function socket(table: Table, inputs: Inputs): Promise<void> {
  const [long, service] = [countdown(100e6), inputs.service()];
  const lanes = ["gil:0", "thread:0", "thread:1", "core:0", "core:1"];
  const screen = { from_ns: 0, to_ns: 20e9, level: levelOf({ start: 0, end: 20e9 }, 1920), lanes };
  const sweep = {
    experiment: inputs.service({ seconds: 10 }),
    axes: [{ setting: "cores", values: ["1", "2", "3", "4", "5", "6", "7", "8"] }],
    seeds: 5,
  };
  const cases: [string, Request, Message["type"]][] = [
    ["Every event of a countdown of 1M", { run: countdown(1e6) }, "events"],
    ["Every event of 100M", { run: long }, "events"],
    ["… packed", { run: long, dense: true }, "packed"],
    ["… as totals, in a view of 1,920 pixels", { run: long, view: { to_ns: 20e9, pixels: 1920 } }, "totals"],
    ["… with no view", { run: long, view: {} }, "progress"],
    ["… as the page's tiles, in a view of 1,920 pixels", { run: long, subscribe: { views: [screen] } }, "tile"],
    ["Every event of the seeded service", { run: service }, "events"],
    ["Every event of 20,000 jobs in Python", { run: JSON.stringify({ program: inputs.workers(20_000) }) }, "events"],
    ["A sweep of 10 s of the service, 40 runs", { sweep }, "point"],
  ];
  for (const [work, request, first] of cases)
    table.note(work, await withServer((server) => follow(server, request, first)));
  for (const { metrics } of goBenchmarks("RoomOf300", "./server"))
    for (const share of ["p50", "p99"])
      table.note(`A scene reaches 300 followers, ${share}`, { "Time, ms": metrics[`${share}-ms`] });
}
