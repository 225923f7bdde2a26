import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { binary } from "../web/test/compile";
import { Server } from "../web/test/server";

/** Runs a command to its end under GNU time, which knows its peak memory. Any failure throws. */
export function timed(...command: string[]) {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync("time", ["-f", "%M %U %S", ...command], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const ms = performance.now() - start;
  if (error) throw new Error(`The benchmarks need GNU time (Debian's package "time"): ${error.message}`);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const [kiB = NaN, user = NaN, system = NaN] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { stdout, ms, coresBusy: ((user + system) * 1000) / ms, cost: { "Time, ms": ms, "Peak, MiB": kiB / 1024 } };
}

export function gilscope(...args: string[]) {
  return timed(binary, ...args);
}

/** Gives a new server to some work, so that nothing is cached and the peak of memory is that work's. */
export async function withServer<T>(work: (server: Server) => Promise<T>, ...flags: string[]): Promise<T> {
  const server = await Server.start(...flags);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** A process's resident memory in MiB: now, or at its greatest. */
export function resident(pid: number | undefined, when: "now" | "peak"): number {
  const field = new RegExp(`${when === "now" ? "VmRSS" : "VmHWM"}:\\s*(\\d+)`);
  return Number(field.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export async function ask<T>(server: Server, path: string, body?: BodyInit): Promise<T> {
  const headers = { Authorization: `Bearer ${server.secret}` };
  const response = await fetch(server.url + path, { method: body === undefined ? "GET" : "POST", headers, body });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  const isJSON = response.headers.get("Content-Type")?.startsWith("application/json");
  return (await (isJSON ? response.json() : response.arrayBuffer())) as T;
}
