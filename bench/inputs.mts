import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gilscope } from "./gilscope.mts";

/** Python 2.7 threads that share a countdown: the most events for the least work. */
export function countdown(iterations: number, threads = 2, cores = threads): string {
  const steps = [{ countdown: Math.floor(iterations / threads) }];
  return JSON.stringify({ python: "2.7", cores, threads: [{ name: "worker", count: threads, steps }] });
}

/** An event loop whose tasks make 10,000 awaits a second in all, however many they are. */
export function eventLoop(tasks: number): string {
  const steps = [{ repeat: "forever", steps: [{ io: `exponential ${100 * tasks}us` }] }];
  return JSON.stringify({ duration: "50s", threads: [{ steps: [{ tasks, steps }] }] });
}

/** Threads that only compute, on 4 cores. */
export function busy(python: string, threads: number, seconds: number): string {
  const steps = [{ python: "forever" }];
  return JSON.stringify({ python, cores: 4, duration: `${seconds}s`, threads: [{ count: threads, steps }] });
}

export const usual = { python: "3.13", threads: 16, cores: 4, seconds: 100 };
export const megaslices = [1, 10];

export function program(name: string): string {
  return resolve(import.meta.dirname, `programs/${name}.py`);
}

/** Makes experiments and files, the same for the same seed. */
export class Inputs {
  private readonly folder: string;
  private readonly made = new Set<string>();

  /** The files go when the benchmarks end, unless they have a folder to be kept in. */
  constructor(
    private readonly seed: number,
    private readonly keep?: string,
  ) {
    this.folder = keep || mkdtempSync(join(tmpdir(), "gilscope-bench-"));
    mkdirSync(this.folder, { recursive: true });
  }

  remove(): void {
    if (!this.keep) rmSync(this.folder, { recursive: true, force: true });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** A whole number that depends only on the seed and the name. */
  draw(name: string, least: number, most: number): number {
    return least + (createHash("sha256").update(`${this.seed} ${name}`).digest().readUInt32BE() % (most - least + 1));
  }

  /** A service with lengths and rates from the seed: a pool that serves requests, I/O under a lock, C calls and hogs. */
  service(change: Partial<typeof usual> = {}): string {
    const { python, threads, cores, seconds } = { ...usual, ...change };
    const length = (name: string, least: number, most: number) => `exponential ${this.draw(name, least, most)}us`;
    const loops = {
      pool: [{ get: "requests", steps: [{ python: length("handle", 50, 300) }, { io: length("query", 500, 5000) }] }],
      logger: [{ lock: "log", steps: [{ increment: "lines" }, { io: "50us" }] }, { sleep: length("rest", 1e3, 1e4) }],
      hasher: [{ native: length("hash", 200, 2000), gil: "releases" }, { allocate: this.draw("allocate", 10, 100) }],
      hog: [{ python: length("burst", 500, 5000) }, { sleep: length("pause", 5e3, 5e4) }],
    };
    return JSON.stringify({
      python,
      cores,
      seed: this.seed,
      duration: `${seconds}s`,
      arrivals: [{ queue: "requests", rate: this.draw("rate", 5, 20) * threads }],
      threads: Object.entries(loops).map(([name, steps]) => ({
        name,
        count: threads / 4,
        steps: [{ repeat: "forever", steps }],
      })),
    });
  }

  /** A Python program with sizes from the seed: threads take jobs from a queue, compute, wait, and count under a lock. */
  workers(jobs: number, threads = 4): string {
    return `import queue, threading, time
jobs, lock, totals = queue.Queue(), threading.Lock(), {}
def work():
    for job in iter(jobs.get, None):
        total = sum(i * job % 7 for i in range(${this.draw("turns", 200, 400)}))
        time.sleep(${this.draw("wait", 50, 500)}e-6)
        with lock:
            totals[job % 10] = totals.get(job % 10, 0) + total
threads = [threading.Thread(target=work) for _ in range(${threads})]
for thread in threads: thread.start()
for job in list(range(${jobs})) + [None] * len(threads): jobs.put(job)
for thread in threads: thread.join()
print(sorted(totals.items()))
`;
  }

  /** Saves an experiment or a program, and returns its path. */
  experiment(text: string, extension: "yaml" | "py" = "yaml"): string {
    const path = this.path(`${createHash("sha256").update(text).digest("hex").slice(0, 12)}.${extension}`);
    writeFileSync(path, text);
    return path;
  }

  /** A trace of a countdown whose Chrome export has about so many million slices. */
  trace(millions: number): string {
    return this.once(`${millions}M.gil`, (path) => {
      const trial = 500_000;
      const sample = this.once("sample.json", (path) =>
        gilscope("export", "-o", path, this.experiment(countdown(trial))),
      );
      const slices = readFileSync(sample, "latin1").split('"ph":"X"').length - 1;
      gilscope("run", "-o", path, this.experiment(countdown((millions * 1e6 * trial) / slices)));
    });
  }

  chrome(millions: number): string {
    return this.once(`${millions}M.json`, (path) => gilscope("export", "-o", path, this.trace(millions)));
  }

  /** A file of gvl-tracing's, in which each of many threads waits for the lock and holds it twice. */
  tracks(count: number): string {
    return this.once(`${count}-tracks.json`, (path) => {
      const events = Array.from({ length: 2 * count }, (_, turn) =>
        ["wants_gvl", "running", "waiting"].map((name, state) => {
          return { name, ph: "B", pid: 1, tid: 1 + (turn % count), ts: 100 * turn + 40 * state };
        }),
      );
      writeFileSync(path, JSON.stringify(events.flat()));
    });
  }

  /** A recording of a real web server beside a CPU-bound thread. */
  recording(seconds = 2): string {
    return this.once(`${seconds}s.gil`, (path) =>
      gilscope("record", "-o", path, "--", "python3", "-B", program("http_server"), `--seconds=${seconds}`),
    );
  }

  private once(name: string, make: (path: string) => unknown): string {
    if (!this.made.has(name)) make(this.path(name));
    this.made.add(name);
    return this.path(name);
  }
}
