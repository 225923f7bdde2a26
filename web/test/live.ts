import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { binary } from "./compile";

export interface Live {
  /** The address that `record` printed. */
  url: string;
  /** Ends the program's input. */
  endInput: () => void;
  /** The lines that the program prints. */
  lines: AsyncIterable<string>;
}

/** Gives some work a real `record --live` of Python with these arguments. It must end when its input does. */
export async function withLive(args: string[], work: (live: Live) => Promise<void>): Promise<void> {
  const env = { ...process.env, GILSCOPE_SECRET: "", XDG_CONFIG_HOME: `${binary}-settings` };
  const child = spawn(binary, ["record", "--live", "--listen", "127.0.0.1:0", "--", "python3", "-B", ...args], { env });
  const exited = once(child, "exit");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  try {
    const url = await new Promise<string>((resolve, reject) => {
      let said = "";
      child.stderr.on("data", (chunk: Buffer) => {
        said += chunk.toString();
        const printed = /(http:\S+)\n/.exec(said)?.[1];
        if (printed) resolve(printed);
      });
      child.on("exit", () => reject(new Error(`gilscope record ended early:\n${said}`)));
    });
    await work({ url, endInput: () => child.stdin.end(), lines });
  } finally {
    child.stdin.end();
    child.kill("SIGKILL");
    await exited;
  }
}
