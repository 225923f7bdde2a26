// The parts that time whole commands, start-up included.
import { statSync } from "node:fs";
import { binary } from "../web/test/compile";
import type { Summary } from "../web/src/wire";
import { gilscope, timed } from "./gilscope.mts";
import { busy, countdown, eventLoop, megaslices, program, usual, type Inputs } from "./inputs.mts";
import type { Table } from "./table.mts";

function summarized(...args: string[]) {
  const { stdout, ms, cost } = gilscope(...args, "--json");
  const { events, partial, acquires, releases, failed_wakeups = NaN } = JSON.parse(stdout) as Summary;
  if (partial) throw new Error(`${args.join(" ")} was cut short, so its time would flatter.`);
  const figures = { ...cost, Events: events, "An event, ns": (ms * 1e6) / events };
  return { figures, gilRate: (acquires + releases + failed_wakeups) / ms / 1000 };
}

export function simulate(table: Table, inputs: Inputs): void {
  const run = (work: string, experiment: string) => {
    const { figures, gilRate } = summarized("run", inputs.experiment(experiment));
    table.note(work, { ...figures, "GIL events a second, millions": gilRate || undefined });
  };
  run("2.7 countdown of 1M, 2 threads", countdown(1e6));
  for (const threads of [2, 8]) run(`2.7 countdown of 100M, ${threads} threads`, countdown(100e6, threads));
  run("Seeded service on 2.7, for 10 s", inputs.service({ python: "2.7", seconds: 10 }));
  for (const python of ["3.9", "3.13", "3.14t"]) run(`Seeded service on ${python}`, inputs.service({ python }));
}

/** Programs with threads. Their time goes to the interpreter, the locks and the kernel together. */
export function programs(table: Table, inputs: Inputs): void {
  const run = (work: string, text: string, python = "3.13") =>
    table.note(work, summarized("run", `--set=python=${python}`, inputs.experiment(text, "py")).figures);
  run("A line that prints", 'print("hello")');
  run("Seeded workers: 4 threads, 20 jobs", inputs.workers(20));
  run("… 2,000 jobs", inputs.workers(2000));
  run("… 20,000 jobs", inputs.workers(20_000));
  run("… on 40 threads", inputs.workers(20_000, 40));
  for (const python of ["2.7", "3.9", "3.14t"]) run(`… on ${python}, with 4`, inputs.workers(20_000), python);
}

export function commands(table: Table, inputs: Inputs): void {
  const link = gilscope("link", "thrashing").stdout.trim();
  const steps = inputs.experiment(countdown(1e6));
  for (const [work, ...args] of [
    ["`--version`", "--version"],
    ["`lessons`", "lessons"],
    ["`link` of a lesson", "link", "thrashing"],
    ["`run` of a lesson", "run", "thrashing"],
    ["`run` of its link", "run", link],
    ["`export` of it as `html`", "export", "-o", inputs.path("out.html"), "thrashing"],
    ["`export` of it as `svg`", "export", "-o", inputs.path("out.svg"), "thrashing"],
    ["`export` of a countdown of 1M as `python`", "export", "-o", inputs.path("out.py"), steps],
  ] as const)
    table.note(work, gilscope(...args).cost);

  const service = inputs.experiment(inputs.service({ seconds: 10 }));
  for (const [work, ...args] of [
    ["`sweep` of that countdown, 8 runs", steps, "--vary=cores=1..8"],
    ["`sweep` of 10 s of the service, 80 runs", service, "--vary=cores=1..8", "--vary=python=3.9,3.13", "--seeds=5"],
  ] as const) {
    const { cost, coresBusy } = gilscope("sweep", ...args);
    table.note(work, { ...cost, "Cores busy": coresBusy });
  }
}

export function files(table: Table, inputs: Inputs): void {
  const note = (work: string, path: string, ...args: string[]) =>
    table.note(work, { ...gilscope(...args, path).cost, "File, MB": statSync(path).size / 1e6 });
  for (const millions of megaslices) {
    const trace = inputs.trace(millions);
    note(`\`report\` of a trace, ${millions}M slices`, trace, "report");
    note(`\`report\` of its Chrome export, ${millions}M`, inputs.chrome(millions), "report");
    for (const format of ["chrome", "csv", "html", "svg"])
      note(
        `\`export\` as \`${format}\`, ${millions}M`,
        inputs.path("out"),
        "export",
        `--format=${format}`,
        trace,
        "-o",
      );
  }
}

export function real(table: Table, inputs: Inputs): void {
  const steps = inputs.experiment(JSON.stringify({ cores: 2, threads: [{ count: 2, steps: [{ python: "30ms" }] }] }));
  for (const engine of ["host", "cpython"])
    table.note(`\`run --engine ${engine}\` of 60 ms of work`, gilscope("run", `--engine=${engine}`, steps).cost);
  for (const [name, pin] of [
    ["ping_pong", ["taskset", "-c", "0"]],
    ["countdown", []],
  ] as const) {
    const python = ["python3", "-B", program(name)];
    const bare = timed(...pin, ...python);
    const { cost, ms } = timed(...pin, binary, "record", "-o", inputs.path("out.gil"), "--", ...python);
    table.note(`\`record\` of \`${name}.py\``, { ...cost, "Against unrecorded": ms / bare.ms });
  }
  for (const seconds of [2, 20]) {
    const recording = inputs.recording(seconds);
    for (const [work, ...args] of [
      [`\`report\` of ${seconds} s of \`http_server.py\``, "report"],
      [`\`derive\` of ${seconds} s`, "derive", "-o", inputs.path("out.yaml")],
      [`\`export\` of ${seconds} s as \`pprof\``, "export", "-o", inputs.path("out.pprof")],
      [`\`diff\` of ${seconds} s and itself`, "diff", recording],
    ] as const)
      table.note(work, gilscope(...args, recording).cost);
  }
}

/** The job's size is its events, so growth is in step with the job while the cost of an event holds. */
export function growth(table: Table, inputs: Inputs): void {
  const run = (work: string, experiment: string) =>
    table.note(work, summarized("run", inputs.experiment(experiment)).figures);
  const { threads, cores, seconds } = usual;
  run(`Seeded service: ${threads} threads, ${cores} cores, ${seconds} s`, inputs.service());
  run("… 10 times the threads", inputs.service({ threads: 10 * threads }));
  run("… 10 times the cores", inputs.service({ cores: 10 * cores }));
  run("… 10 times both", inputs.service({ threads: 10 * threads, cores: 10 * cores }));
  run("… 10 times the duration", inputs.service({ seconds: 10 * seconds }));
  run(
    "… 100 times the threads, for a tenth as long",
    inputs.service({ threads: 100 * threads, seconds: seconds / 10 }),
  );
  run("2.7 countdown of 20M: 8 threads, 8 cores", countdown(20e6, 8));
  run("… 80 threads", countdown(20e6, 80, 8));
  run("… 80 cores", countdown(20e6, 8, 80));
  run("… 80 of each", countdown(20e6, 80));
  run("… 200M", countdown(200e6, 8));
  run("… 4,096 threads, 256 cores", countdown(20e6, 4096, 256));
  for (const threads of [1024, 4096]) {
    const many = `${threads.toLocaleString("en")} busy threads on 4 cores`;
    run(`${many}, 3.13`, busy("3.13", threads, 8192 / threads));
    run(`${many}, 3.14t`, busy("3.14t", threads, 2000));
  }
  run("An event loop of 1,000 tasks", eventLoop(1000));
  run("… the same awaits over 10,000 tasks", eventLoop(10_000));
  for (const millions of [10, 100])
    table.note(`\`report\` of a trace, ${millions}M slices`, summarized("report", inputs.trace(millions)).figures);
  for (const tracks of [14_750, 59_000])
    table.note(
      `\`report\` of another tool's file, ${tracks.toLocaleString("en")} tracks`,
      summarized("report", inputs.tracks(tracks)).figures,
    );
}
