// Times gilscope through each of its interfaces, and prints a Markdown table for each part.
// "make bench" runs it; docs/evidence/performance.md has the method and the current figures.
import { randomInt } from "node:crypto";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import compile from "../web/test/compile";
import { commands, files, growth, programs, real, simulate } from "./command.mts";
import { explore } from "./explore.mts";
import { Inputs } from "./inputs.mts";
import { live } from "./live.mts";
import { packages } from "./packages.mts";
import { lessons, open, panels, program, zoom } from "./page.mts";
import { python } from "./python.mts";
import { recording } from "./recording.mts";
import { http, socket } from "./server.mts";
import { site } from "./site.mts";
import { Table } from "./table.mts";

type Part = (table: Table, inputs: Inputs) => Promise<void> | void;

const parts: Record<string, [title: string, run: Part]> = {
  simulate: ["Command line: simulating", simulate],
  python: ["Command line: Python programs", python],
  programs: ["Command line: programs with threads", programs],
  explore: ["Command line: exploring schedules", explore],
  commands: ["Command line: lessons, links and sweeps", commands],
  files: ["Command line: files", files],
  real: ["Command line: real engines and recordings", real],
  recording: ["The cost of recording", recording],
  growth: ["Growth", growth],
  http: ["HTTP", http],
  socket: ["Websocket", socket],
  lessons: ["Page: lessons", lessons],
  panels: ["Page: panels", panels],
  program: ["Page: a Python program", program],
  open: ["Page: opening a file", open],
  zoom: ["Page: zooming", zoom],
  live: ["Page: a live recording", live],
  site: ["The static site", site],
  packages: ["Go packages", packages],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string" },
    rounds: { type: "string" },
    keep: { type: "string" },
  },
});
const [seed, rounds] = [Number(values.seed || randomInt(1, 1e6)), Number(values.rounds || 3)];
if (![seed, rounds].every((value) => Number.isSafeInteger(value) && value > 0))
  throw new Error("The seed and the rounds are whole numbers from 1.");
const chosen = (positionals.length > 0 ? positionals : Object.keys(parts)).map((name) => {
  const part = parts[name];
  if (!part) throw new Error(`There is no part "${name}". The parts are: ${Object.keys(parts).join(" ")}.`);
  return part;
});

compile();
const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log("# Benchmarks\n\n`make bench` wrote this page. [Performance](performance.md) has the method.\n");
console.log(`Seed ${seed}; ${rounds} rounds; ${machine}.`);
const inputs = new Inputs(seed, values.keep);
process.on("exit", () => inputs.remove());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
for (const [title, run] of chosen) {
  const table = new Table();
  for (let round = 0; round < (run === packages ? 1 : rounds); round++) await run(table, inputs);
  console.log(`\n## ${title}\n\n${table.markdown()}`);
}
