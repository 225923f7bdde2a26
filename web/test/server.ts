import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { binary } from "./compile";

/** The secret is saved beside the binary, and not among the user's settings. */
const env = { ...process.env, GILSCOPE_SECRET: "", XDG_CONFIG_HOME: `${binary}-settings` };

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** A real gilscope server on a free loopback port. */
export class Server {
  /** Everything that it has printed since it last started. */
  output = "";
  private child: ChildProcess | undefined;

  private constructor(
    private readonly port: number,
    private readonly flags: string[],
  ) {}

  /** Runs `gilscope serve` with the flags, and waits until it answers. */
  static async start(...flags: string[]): Promise<Server> {
    const server = new Server(await freePort(), flags);
    await server.resume();
    return server;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** The presenter's, as it was printed. */
  get secret(): string {
    return /#presenter=(\S+)\n/.exec(this.output)?.[1] ?? "";
  }

  /** The address that shows a recording, and lifts a visitor's limits. */
  get presenterUrl(): string {
    return `${this.url}#presenter=${this.secret}`;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Starts a stopped server again on the same port. */
  async resume(): Promise<void> {
    this.output = "";
    const child = spawn(binary, ["serve", "--listen", `127.0.0.1:${this.port}`, ...this.flags], { env });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => (this.output += chunk.toString()));
    }
    while (!this.secret || !(await fetch(`${this.url}healthz`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null) throw new Error(`gilscope serve ended early:\n${this.output}`);
      await sleep(25);
    }
  }

  /** Kills the server without warning, as a crash would. */
  async stop(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
    this.child = undefined;
  }
}
