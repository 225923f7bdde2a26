import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import type { Lesson, LessonEntry, Run } from "../src/wire";
import { binary } from "./compile";

const subPath = "/courses/os%20101/gil/";
const mediaTypes: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Builds the static site, with the bundle that is in static/dist, and returns its folder. */
export function buildSite(...flags: "--quick"[]): string {
  const folder = `${binary}-site${flags.join("")}`;
  execFileSync("go", ["run", "./release", "site", ...flags, folder], { cwd: resolve(import.meta.dirname, "../..") });
  return folder;
}

/** The plainest of static hosts, on loopback: it serves a folder under a sub-path, and compresses nothing. */
export class StaticHost {
  /** The file of each answer that had a body. */
  readonly sent: { file: string; bytes: number }[] = [];
  /** May hold up a file, change it, or fail in order to refuse it. */
  filter: (file: string, contents: Buffer) => Promise<Buffer> | Buffer = (_, contents) => contents;
  url = "";
  private port = 0;
  private readonly server = createServer((request, response) => {
    const path = request.url?.replace(/\?.*/, "") ?? "";
    const file = path.slice(subPath.length) || "index.html";
    const answer = async () => {
      if (!path.startsWith(subPath) || file.includes("..")) throw new Error("outside the site");
      const contents = await this.filter(file, await readFile(join(this.folder, file)));
      const ETag = `"${createHash("sha1").update(contents).digest("hex")}"`;
      if (request.headers["if-none-match"] === ETag) return response.writeHead(304).end();
      this.sent.push({ file, bytes: contents.length });
      response.writeHead(200, { "Content-Type": mediaTypes[extname(file)] ?? "application/octet-stream", ETag });
      return response.end(contents);
    };
    answer().catch(() => response.writeHead(404).end());
  });

  constructor(private readonly folder: string) {}

  /** Starts it, on the same port if it has run before. */
  async start(): Promise<this> {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
    this.url = `http://127.0.0.1:${this.port}${subPath}`;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

/** Runs in the page. True once the browser has all that it needs to open the site offline. */
export function isKept(): boolean {
  return navigator.serviceWorker.controller?.state === "activated";
}

/** Runs in the page. Gives the checksums of "all" variants of each lesson, or the "first", as the site or a server has them. */
export async function checksums(variants: string): Promise<string[]> {
  const answers = {
    async to<T>(url: string, body?: string): Promise<T> {
      const post = body === undefined ? {} : { method: "POST", body };
      return (await (await (globalThis.gilscopeTransport?.fetch(url, post) ?? fetch(url, post))).json()) as T;
    },
  };
  const lines: string[] = [];
  for (const { id } of await answers.to<LessonEntry[]>("api/lessons")) {
    const lesson = await answers.to<Lesson>(`api/lessons/${id}`);
    for (const variant of lesson.variants.slice(0, variants === "all" ? undefined : 1)) {
      const run = await answers.to<Run>("api/runs", JSON.stringify(variant.experiment));
      lines.push(`${id}/${variant.id} ${run.summary?.ending} ${run.summary?.checksum ?? JSON.stringify(run)}`);
    }
  }
  return lines;
}
