// Times the simulation of Python programs against a real interpreter that runs them.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Summary } from "../web/src/wire";
import { gilscope, timed } from "./gilscope.mts";
import type { Table } from "./table.mts";

const interpreter = process.env.PYTHON ?? "python3";
const folders = fileURLToPath(new URL("python/", import.meta.url));

/** How long the real interpreter takes for a turn of `while n > 0: n -= 1`, by which another machine's figures are scaled. */
export function countdownNs(): number {
  const loop = "import time\ndef f(n):\n while n > 0: n -= 1\nt = time.time(); f(10**7); print(time.time() - t)";
  return Number(timed(interpreter, "-c", loop).stdout) * 100;
}

/** Both times are of the processor, so gilscope's includes its analysis and Go's collector, which have threads of their own. */
function compare(table: Table, path: string): number {
  const real = timed(interpreter, "-S", folders + path);
  const simulated = gilscope("run", "--json", "--set=python=3.13", folders + path);
  if ((JSON.parse(simulated.stdout) as Summary).stdout !== real.stdout)
    throw new Error(`${path} printed something else when it was simulated.`);
  const [theirs, ours] = [real.ms * real.coresBusy, simulated.ms * simulated.coresBusy];
  table.note(`\`${path}\``, {
    "Times as fast as CPython": theirs / ours,
    "gilscope, ms": ours,
    "CPython, ms": theirs,
  });
  return theirs / ours;
}

function noteMean(table: Table, work: string, ratios: number[]): void {
  const product = ratios.reduce((a, b) => a * b);
  table.note(`**Geometric mean of ${work}**`, {
    "Times as fast as CPython": product ** (1 / ratios.length),
  });
}

export function python(table: Table): void {
  const all = (folder: string, names: string[]) => names.map((name) => compare(table, `${folder}/${name}`));
  const basic = (...names: string[]) =>
    all(
      "basic",
      names.map((name) => `${name}.py`),
    );
  noteMean(table, "integer loops", basic("countdown", "integers"));
  noteMean(table, "the five kinds of work", basic("loops", "calls", "attributes", "dicts", "strings"));
  for (const folder of ["whole", "unseen"])
    noteMean(table, `\`${folder}\``, all(folder, readdirSync(folders + folder)));
}
