import type { Page } from "@playwright/test";
import type { Lesson, Moment, Run } from "../src/wire";
import { expect, test } from "./fixture";
import { button, drawn, figure, findings, fragmentOf, openExperiment, openSteps, reload, type, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** One C call takes the GIL for good, after a sleep of the given length. */
const stoppedServer = (sleep: string) => `
duration: 1005ms
arrivals: [{queue: requests, rate: 100, steady: true, deadline: 50ms}]
threads:
  - {name: server, steps: [{repeat: forever, steps: [{get: requests, steps: [python: 1ms]}]}]}
  - {name: blocker, steps: [sleep: ${sleep}, native: 10s]}`;

/** No request is served, and the GIL is not to blame. */
const slowServer = `
duration: 1005ms
arrivals: [{queue: requests, rate: 100, steady: true, deadline: 50ms}]
threads: [{name: server, steps: [{repeat: forever, steps: [{get: requests, steps: [io: 2s]}]}]}]`;

const oppositeLocks = `
threads:
  - {name: a, steps: [{repeat: 200, steps: [{lock: x, steps: [python: 100us, {lock: y, steps: [python: 100us]}]}]}]}
  - {name: b, steps: [{repeat: 200, steps: [{lock: y, steps: [python: 100us, {lock: x, steps: [python: 100us]}]}]}]}`;

const summary = (page: Page) => page.getByRole("region", { name: /The whole run|The selected range/ });
const points = (page: Page) => page.getByRole("group", { name: "Points" }).getByRole("button");
const cells = (page: Page, row: string) => page.getByRole("row", { name: new RegExp(`^${row} `) }).getByRole("cell");
const why = (page: Page) => page.locator(".explain-why");

test("a run that serves nobody gets no all-clear, and no latency of 0", async ({ page }) => {
  await openExperiment(page, slowServer, "tab=threads");
  await expect(findings(page)).toContainText("No finding");
  await expect(summary(page).locator(".good")).toHaveCount(0);
  await expect(summary(page)).toContainText("No job of requests finished.");
  await expect(page.locator(".headline-sentence")).toContainText("No job of requests finished");
  await expect(figure(page, "requests: p99 latency")).toHaveText(/^≥ 98\d\sms$/);
  await expect(cells(page, "requests")).toHaveText(["0", "100", "95", /^≥ 49\d/, /^≥ 98\d/, /^≥ 995/]);
  await page.getByRole("tab", { name: "Blame" }).click();
  await expect(page.locator(".diagnosis-verdict")).not.toHaveAttribute("data-tone", "good");
});

test("the turns that a stopped heartbeat never ran are late", async ({ page }) => {
  const heartbeat = `
duration: 2005ms
threads:
  - {name: beat, steps: [{repeat: forever, every: 10ms, deadline: 20ms, steps: [python: 100us]}]}
  - {name: blocker, steps: [sleep: 105ms, native: 10s]}`;
  await openExperiment(page, heartbeat);
  await expect(figure(page, "beat: late jobs")).toHaveText("188");
  await expect(figure(page, "beat: p99 latency")).toHaveText(/^≥ 1\.8\d\ss$/);
});

test("a sweep gives a lower bound where requests still wait, even if none finished", async ({ page }) => {
  const sweep = "tab=sweep&plot=latency_p99_s:requests&sweep=threads.blocker.steps[0].sleep%3D1ms,55ms,2s";
  await openExperiment(page, stoppedServer("1ms"), sweep);
  const backlog = /^Jobs still wait≥ 9\d\d\sms$/;
  await expect(points(page)).toHaveText([backlog, backlog, /^1\.\d+\sms$/]);
  await points(page).last().click();
  await expect(figure(page, "requests: late jobs")).toHaveText("0");
  await points(page).first().click();
  await expect(figure(page, "requests: late jobs")).toHaveText("95");
});

test("a point that deadlocks is marked, and is not fast", async ({ page }) => {
  await openExperiment(page, oppositeLocks, "tab=sweep&plot=wall_s&sweep=switch_interval%3D1ms,1s");
  await expect(points(page)).toHaveText([/^Deadlock–$/, /^8\d(\.\d)?\sms$/]);
  await page.getByRole("combobox", { name: "Figure to plot" }).selectOption("throughput");
  await expect(points(page).first()).toHaveText("Deadlock–");
});

test("a comparison does not take a deadlock for speed", async ({ page }) => {
  await visit(page, "lesson=deadlock&variant=ordered&tab=compare");
  await button(page.getByRole("tabpanel"), "Opposite order").click();
  await drawn(page, 2);
  await expect(cells(page, "Time").last()).toHaveText(/^Stuck at [\d.]+\sms$/);
});

test("a comparison shows a rate that was measured as 0, and sets no bound against a figure", async ({ page }) => {
  const stopped = new URLSearchParams(await fragmentOf(page, stoppedServer("1ms"))).get("x") ?? "";
  await page.goto(`./#${await fragmentOf(page, stoppedServer("2s"))}&c=${stopped}&tab=compare`);
  await drawn(page, 2);
  await expect(cells(page, "server: turns a second")).toHaveText(["99.5", "0"]);
  await expect(cells(page, "requests: p99 latency").last()).toHaveText(/^≥ 98\d\sms$/);
});

test("a real run shows its counter, and says what it could not check", async ({ page }) => {
  test.skip(process.platform !== "linux", "real engines need Linux");
  await openSteps(page, "gil-and-lock");
  await button(page, "Run for real").click();
  await drawn(page, 2);
  await expect(cells(page, "n").last()).toHaveText(/^9\d(model|$)/);
  await page.locator(".track-head").last().getByRole("button").first().click();
  await expect(summary(page)).toContainText(/Not checked.*lost update/i);
  await expect(page.locator(".explain-counters")).toHaveText(/n(known only at the end–|9\d)$/);
});

test("a signal that is handled after the selected range has its whole delay", async ({ page }) => {
  await visit(page, "lesson=ctrl-c");
  const delay = await figure(page, "Signal's delay").innerText();
  await visit(page, "lesson=ctrl-c&range=11000000-60000000");
  await expect(summary(page)).toContainText("The selected range");
  await expect(figure(page, "Signal's delay")).toHaveText(delay);
  expect(delay).toMatch(/^\d/);
});

test("a main thread that waits for the GIL is not called blocked", async ({ page }) => {
  await visit(page, "lesson=ctrl-c&variant=call&view=0-60000000&at=40000000");
  await expect(findings(page)).toContainText("MainThread was waiting for the GIL");
  await expect(why(page)).toContainText(/MainThread.* is waiting for the GIL/);
});

test("a waiter whose interval is up has no time left to wait out", async ({ page, request }) => {
  const lesson = (await (await request.get("api/lessons/convoy")).json()) as Lesson;
  const data = lesson.variants.find(({ id }) => id === "tiny")?.experiment;
  const run = (await (await request.post("api/runs", { data })).json()) as Run;
  const times = Array.from({ length: 50 }, (_, index) => 151_000 + 1000 * index);
  const sentences: string[] = [];
  for (const time of times) {
    const moment = (await (await request.get(`${run.url}/moment?t_ns=${time}`)).json()) as Moment;
    sentences.push(moment.why.en);
  }
  expect(sentences.join()).not.toMatch(/another 0\sns/);

  const at = times[sentences.findIndex((sentence) => sentence.startsWith("The interval of"))];
  await visit(page, `lesson=convoy&variant=tiny&view=0-300000&at=${String(at)}`);
  await expect(why(page)).toContainText(/^The interval of \S+ is up/);
});

test("a waiter on a core does not sleep", async ({ page }) => {
  await openSteps(page, "thrashing", "view=1500000-1600000&at=1513107");
  await expect(why(page)).toContainText("worker-1 is on a core");
  await expect(page.locator(".explain-cores")).toContainText("worker-1");
});

test("the page reads a sweep's values as the command line does", async ({ page }) => {
  await openSteps(page, "thrashing", "tab=sweep");
  const values = await type(page, "Values of Check interval", "100, 1,000, 10,000");
  await expect(page.getByRole("alert")).toContainText('"1,000" may be one value or two');
  await expect(values).toHaveValue("100, 1,000, 10,000");
  await button(page, "中文").click();
  await expect(page.getByRole("alert")).toContainText("可能是一个值");
  await button(page, "EN").click();

  await page.getByRole("combobox", { name: "Vary" }).selectOption("cores");
  await type(page, "Values of Cores", "1..3；8");
  await expect(page.getByText("4 of 4 points")).toBeVisible();
  await reload(page);
  await expect(page.getByRole("group", { name: "Points" }).getByRole("rowheader")).toHaveText(["1", "2", "3", "8"]);
  await expect(page.getByRole("textbox", { name: "Values of Cores" })).toHaveValue("1..3；8");

  await visit(page, "lesson=thrashing&tab=sweep&sweep=cores%3D1,2");
  await expect(page.getByRole("textbox", { name: "Values of Cores" })).toHaveValue("1,2");
});

test("a sweep is computed once, until its experiment changes", async ({ page }) => {
  let asked = 0;
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => (asked += Number(payload.toString().includes('"sweep"')))),
  );
  await visit(page, "lesson=timed-gil&tab=sweep&sweep=switch_interval%3D1ms,2ms");
  await expect(page.getByText("2 of 2 points")).toBeVisible();
  await page.getByRole("tab", { name: "Threads" }).click();
  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.getByRole("combobox", { name: "Figure to plot" }).selectOption("handoffs");
  await expect(points(page)).toHaveCount(2);
  expect(asked).toBe(1);

  await button(page, "Increase Cores").click();
  await expect.poll(() => asked).toBe(2);
});

test.describe("on a high-density screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the sweep chart's text has its full size", async ({ page }) => {
    await visit(page, "lesson=timed-gil&tab=sweep&sweep=switch_interval%3D1ms,2ms");
    await expect(page.getByText("2 of 2 points")).toBeVisible();
    const size = () =>
      page
        .locator(".sweep-chart canvas")
        .evaluate((canvas: HTMLCanvasElement) => parseFloat(canvas.getContext("2d")?.font ?? "") / devicePixelRatio);
    await expect.poll(size).toBeGreaterThan(11);
  });
});
