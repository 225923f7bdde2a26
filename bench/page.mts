// The parts that time the page in headless Chromium, against a real server on loopback.
import { join } from "node:path";
import { firstLesson } from "../web/src/state/address";
import type { LessonEntry, Parsed, Run } from "../web/src/wire";
import { ask, resident, withServer } from "./gilscope.mts";
import { countdown, megaslices, type Inputs } from "./inputs.mts";
import { Tab } from "./tab.mts";
import { quantile, type Table } from "./table.mts";

const button = ({ page }: Tab, name: string) => page.getByRole("button", { name, exact: true });

export function lessons(table: Table): Promise<void> {
  return Tab.use((tab) =>
    withServer(async (server) => {
      await tab.settle();
      const opening = await tab.visit(server.url);
      await tab.settle();
      table.note("Opening the page", { "Time, ms": opening, "Download, KB": await tab.download() });

      await tab.page.getByRole("link", { name: "Change this experiment" }).click();
      await tab.settle();
      const addCore = async () => {
        await button(tab, "Increase Cores").click();
        return tab.untilDrawn();
      };
      table.note("One more core, as the first act", { "Time, ms": await addCore() });

      const going: number[] = [];
      const adding: number[] = [];
      for (const { id } of await ask<LessonEntry[]>(server, "api/lessons")) {
        if (id === firstLesson) continue;
        await tab.page.evaluate(`performance.mark("act"), location.hash = "lesson=${id}&step=sandbox"`);
        going.push(await tab.untilDrawn());
        await tab.settle(300);
        adding.push(await addCore());
      }
      for (const [work, times] of Object.entries({ "One more core": adding, "Going to a lesson": going })) {
        table.note(`${work}: the median lesson`, { "Time, ms": quantile(times, 0.5) });
        table.note(`${work}: the slowest`, { "Time, ms": quantile(times, 1) });
      }
    }),
  );
}

export function panels(table: Table, inputs: Inputs): Promise<void> {
  return Tab.use((tab) =>
    withServer(async (server) => {
      const { page } = tab;
      const note = async (work: string, ms: number) => {
        table.note(work, { "Time, ms": ms });
        await tab.settle(300);
      };
      const pick = (name: string) => page.getByRole("tab", { name }).click();
      await page.emulateMedia({ reducedMotion: "reduce" });
      await tab.visit(`${server.url}#tab=threads`);
      await tab.settle();

      const now = await page.locator(".explain").getAttribute("data-t-ns");
      const stepped = `.explain[data-t-ns]:not([data-t-ns="${now}"])`;
      await note("A step, to its explanation", await tab.until(stepped, () => button(tab, "Step forward").click()));
      await pick("Compare");
      await button(tab, "1 core").click();
      await note("Adding a run to compare", await tab.untilDrawn());
      await button(tab, "Remove B").click();

      await pick("Sweep");
      await page.getByRole("combobox", { name: "Vary" }).selectOption("cores");
      const values = page.getByRole("textbox", { name: "Values of Cores" });
      await values.fill("1, 2, 3, 4, 5, 6, 7, 8");
      await note("A sweep, to its chart", await tab.until(".uplot", () => values.press("Enter")));

      await note("Opening the editor", await tab.until(".editor textarea", () => pick("Build")));
      await page.locator(".editor textarea").fill(inputs.service({ seconds: 10 }));
      await note("Typing 10 s of the seeded service, to its picture", await tab.untilDrawn());
      await pick("Threads");
      await note("Presenting", await tab.until('.present [data-ready="true"]', () => button(tab, "Present").click()));
      await page.keyboard.press("Escape");

      const recording = inputs.recording();
      const choose = () => page.locator("header input[type=file]").setInputFiles(recording);
      await note("Opening a recording, to its verdict", await tab.until(".diagnosis-verdict h2", choose));
      await note("What if, to its fixes", await tab.until(".whatif-replay", () => pick("What if")));
      table.note("The page with all of those panels", { "Download, KB": await tab.download() });
    }),
  );
}

export function program(table: Table, inputs: Inputs): Promise<void> {
  return Tab.use((tab) =>
    withServer(async (server) => {
      const { page } = tab;
      const noteEach = async (work: string, act: (round: number) => Promise<number>) => {
        const times: number[] = [];
        for (let round = 0; round < 10; round++) {
          times.push(await act(round));
          await tab.settle(300);
        }
        table.note(`${work}: the median of 10`, { "Time, ms": quantile(times, 0.5) });
        table.note(`${work}: the slowest`, { "Time, ms": quantile(times, 1) });
      };
      await page.emulateMedia({ reducedMotion: "reduce" });
      await tab.visit(server.url);
      const open = (path: string) => page.locator("header input[type=file]").setInputFiles(path);
      await open(join(import.meta.dirname, "../web/src/program/examples/race.py"));
      table.note("Opening the lost update's example", {
        "Time, ms": await tab.untilDrawn(),
        "Download, KB": await tab.download(),
      });
      await tab.settle();

      const shared = page.getByRole("region", { name: "Shared" });
      await noteEach("A step by line, to its variables", async () => {
        const moved = `[aria-label="Shared"][data-t-ns]:not([data-t-ns="${await shared.getAttribute("data-t-ns")}"])`;
        return tab.until(moved, () => page.keyboard.press("ArrowRight"));
      });
      await page.getByRole("textbox", { name: "Python code" }).focus();
      await page.keyboard.press("Control+End");
      await noteEach("A key, to its picture", async (round) => {
        await page.keyboard.press(String(9 - round));
        return tab.untilDrawn();
      });
      table.note("The page with the code editor", { "Download, KB": await tab.download() });

      for (const jobs of [20, 20_000]) {
        await open(inputs.experiment(inputs.workers(jobs), "py"));
        table.note(`Opening the seeded workers, ${jobs.toLocaleString("en")} jobs`, {
          "Time, ms": await tab.untilDrawn(),
        });
        await tab.settle();
      }
    }),
  );
}

export async function open(table: Table, inputs: Inputs): Promise<void> {
  const files = [
    ...megaslices.map((millions) => [`Chrome export, ${millions}M slices`, inputs.chrome(millions)] as const),
    ...megaslices.map((millions) => [`Trace, ${millions}M slices`, inputs.trace(millions)] as const),
  ];
  for (const [name, path] of files) {
    await Tab.use(async (tab) => {
      const start = Date.now();
      await withServer(async (server) => {
        const drawn = await tab.visit(server.presenterUrl);
        const ms = (await tab.page.evaluate(() => performance.timeOrigin)) + drawn - start;
        await tab.settle(1000);
        const memory = { "Browser, MiB": await tab.memory(), "Server's peak, MiB": resident(server.pid, "peak") };
        table.note(`${name}: \`serve FILE\``, { "First picture, ms": ms, ...memory, ...(await tab.zoom(70)) });
      }, path);
    });
    await Tab.use((tab) =>
      withServer(async (server) => {
        await tab.page.emulateMedia({ reducedMotion: "reduce" });
        await tab.visit(server.presenterUrl);
        await tab.page.locator("header input[type=file]").setInputFiles(path);
        table.note(`${name}: the Open button`, { "First picture, ms": await tab.untilDrawn() });
      }),
    );
  }
}

export async function zoom(table: Table, inputs: Inputs): Promise<void> {
  for (const [name, experiment, place] of [
    ["Countdown of 100M", countdown(100e6), ""],
    ["… presented", countdown(100e6), "&beat=free"],
    ["… of 50M, on 4,096 threads and 256 cores", countdown(50e6, 4096, 256), ""],
    ["Seeded service, 16 threads", inputs.service(), ""],
  ] as const) {
    await Tab.use((tab) =>
      withServer(async (server) => {
        await ask<Run>(server, "api/runs", experiment);
        const { fragment } = await ask<Parsed>(server, "api/parse", experiment);
        const drawn = await tab.visit(`${server.url}#${fragment.replace(/^#/, "")}${place}`);
        await tab.settle(1000);
        table.note(name, { ...(await tab.zoom(140)), "First picture, ms": drawn, "Browser, MiB": await tab.memory() });
      }),
    );
  }
}
