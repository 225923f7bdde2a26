// What recording costs. The program shares one core with its recorder, so that all of the recorder's work counts.
import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { binary } from "../web/test/compile";
import { timed } from "./gilscope.mts";
import { program, type Inputs } from "./inputs.mts";
import { quantile, type Table } from "./table.mts";

/** A round is the median of so many short pairs, each in the other order. That cancels a machine's drift and its bursts. */
const pairs = 5;

/** The Pythons that the tests use, or the one on the path. */
function pythons(): [name: string, command: string][] {
  const folders = process.env["GILSCOPE_TEST_PYTHONS"]?.split(delimiter) ?? [];
  const found = folders.flatMap((folder): [string, string][] => {
    const command = ["python3", "python2"].map((name) => join(folder, name)).find((path) => existsSync(path));
    return command ? [[basename(dirname(folder)), command]] : [];
  });
  return found.length > 0 ? found : [["python3", "python3"]];
}

export function recording(table: Table, inputs: Inputs): void {
  const record = [binary, "record", "-o", inputs.path("out.gil"), "--"];
  const compare = (work: string, command: string[], cost: (run: ReturnType<typeof timed>) => number) => {
    const run = (...prefix: string[]) => cost(timed("taskset", "-c", "0", ...prefix, ...command));
    const ratios = Array.from({ length: pairs }, (_, pair) => {
      if (pair % 2 === 0) return run(...record) / run();
      const bare = run();
      return run(...record) / bare;
    });
    table.note(work, { "Against unrecorded": quantile(ratios, 0.5) });
  };
  for (const [name, python] of pythons()) {
    compare(`Ping-pong on ${name}`, [python, "-B", program("ping_pong")], ({ ms }) => ms);
    if (python.endsWith("python2")) continue;
    compare(
      `A saturated web service on ${name}`,
      [python, "-B", program("web_service")],
      ({ stdout }) => 1 / (JSON.parse(stdout) as { rate: number }).rate,
    );
  }
}
