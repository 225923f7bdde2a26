import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import type { Diagnosis } from "../src/wire";
import { binary } from "./compile";
import { expect, test } from "./fixture";
import { address, boxOf, button, drawn, figure, findings, reload, violations, visit } from "./page";

function recording(name: string): string {
  return fileURLToPath(new URL(`../../trace/diagnosis/testdata/format1/${name}-3.13.gil.gz`, import.meta.url));
}

async function open(page: Page, name: string): Promise<void> {
  await visit(page);
  await page.locator("header input[type=file]").setInputFiles(recording(name));
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Measured");
  await drawn(page);
}

const verdict = (page: Page) => page.locator(".diagnosis-verdict");
const ranking = (page: Page, name: string) => page.getByRole("region", { name }).getByRole("listitem").first();

test("a recording opens on its verdict, and the blame names the hog and the victim's call", async ({ page }) => {
  await open(page, "convoy");
  await expect(verdict(page).getByRole("heading", { level: 2 })).toHaveText("It is the GIL: threads contend for it");
  await expect(ranking(page, "Waiting caused, by thread")).toContainText("crunch-0");
  await expect(ranking(page, "Waiting caused, by function")).toContainText(/crunch.* programs\.py:\d+/);
  await expect(page.getByRole("region", { name: "Waiting caused, by function" })).toContainText("Sampled");
  await expect(ranking(page, "Who waited for whom")).toContainText("server-1 waited for crunch-0");
  await expect(ranking(page, "Where waiters released the GIL")).toContainText(/serve programs\.py:\d+ Convoy/);
  const row = page.locator(".diagnosis-threads").getByRole("row", { name: /^server-1/ });
  await expect(row.getByRole("img", { name: /^Waits for the GIL.* under 8\.19\sms/ })).toBeVisible();
  expect(await violations(page, ".diagnosis")).toEqual([]);

  await button(page, "中文").click();
  await expect(verdict(page).getByRole("heading", { level: 2 })).toHaveText("是 GIL：线程在争抢它");
});

test("a look-alike is not put down to the GIL", async ({ page }) => {
  await open(page, "small_pool");
  await expect(verdict(page).getByRole("heading", { level: 2 })).toHaveText("Not the GIL: a pool of threads is full");
});

test("one click goes to the worst wait, and a selection is judged on its own", async ({ page }) => {
  await open(page, "long_call");
  const worst = page.getByRole("group", { name: "Worst GIL wait" });
  await expect(worst).toContainText(/, behind parse-0.*raw_decode/);
  await expect(worst).toContainText(/Waiting for the GIL \d.*Waiting for a core \d.*Running \d.*Blocked \d/);
  const { diagnosis } = JSON.parse(execFileSync(binary, ["report", "--json", recording("long_call")]).toString()) as {
    diagnosis: Diagnosis;
  };
  const { start_s = NaN, end_s = NaN } = diagnosis.worst?.range ?? {};
  await worst.getByRole("button").click();
  await expect.poll(() => address(page).playhead).toBe(Math.round(start_s * 1e9));
  await expect.poll(() => address(page).view?.end).toBeLessThan((diagnosis.range.end_s * 1e9) / 2);
  expect(address(page).view?.start).toBeLessThan(start_s * 1e9);
  expect(address(page).view?.end).toBeGreaterThan(end_s * 1e9);

  // The main thread is alone while it makes the text to parse.
  await page.keyboard.press("0");
  await expect.poll(() => address(page).view).toBeUndefined();
  const canvas = page.locator(".lanes canvas.timeline-canvas").first();
  const box = await boxOf(canvas);
  await page.mouse.move(box.x + box.width * 0.18, box.y + 90);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.22, box.y + 90, { steps: 3 });
  await page.mouse.up();
  await expect(verdict(page)).toHaveAttribute("data-cause", "nothing-wrong");
  await expect(page.getByRole("tabpanel")).toContainText("No thread kept another waiting");
  expect((await canvas.boundingBox())?.y).toBeCloseTo(box.y, 0);

  await verdict(page).getByTitle("Back to the whole run").click();
  await expect(verdict(page)).toHaveAttribute("data-cause", "long-hold");
});

test("the summary and the Threads tab follow a selection", async ({ page }) => {
  await visit(page, "lesson=long-call&tab=threads");
  await page.keyboard.press("0");
  await expect.poll(() => address(page).view).toBeUndefined();
  await expect(findings(page)).toContainText("Long hold");
  const [time, table] = [await figure(page, "Time").innerText(), await page.getByRole("table").first().innerText()];
  const box = await boxOf(page.locator(".lanes canvas.timeline-canvas").first());
  await page.mouse.move(box.x + box.width * 0.96, box.y + 130);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.98, box.y + 130, { steps: 3 });
  await page.mouse.up();

  const card = page.getByRole("region", { name: /^The selected range \d.* to \d/ });
  await expect(card).toContainText("None of the run's findings occurs in this range");
  await expect(figure(page, "Time")).not.toHaveText(time);
  await expect(page.getByRole("tabpanel")).toContainText(/The selected range \d.* to \d/);
  expect(await page.getByRole("table").first().innerText()).not.toBe(table);

  await card.getByTitle("Back to the whole run").click();
  await expect(figure(page, "Time")).toHaveText(time);
  await expect(findings(page)).toContainText("Long hold");
});

test("an HTML report with no findings does not deny its verdict", async ({ page }) => {
  const path = test.info().outputPath("turns.html");
  execFileSync(binary, ["export", "--from", "0", "-o", path, "timed-gil"]);
  await page.goto(pathToFileURL(path).href);
  await expect(verdict(page)).toHaveAttribute("data-cause", "gil-contention");
  await expect(page.getByRole("heading", { name: "Findings" })).toHaveCount(0);
});

test("a simulated run has its verdict in the tab, and it follows the controls", async ({ page }) => {
  await visit(page, "lesson=timed-gil&tab=blame");
  await expect(verdict(page)).toContainText("Simulated");
  await expect(verdict(page)).toHaveAttribute("data-cause", "gil-contention");
  await button(page, "Decrease Cores").click();
  await expect(verdict(page)).toHaveAttribute("data-cause", "cores");
});

test("the HTML report has the verdict and the blame", async ({ page }) => {
  const path = test.info().outputPath("report.html");
  execFileSync(binary, ["export", "-o", path, recording("collector")]);
  await page.goto(pathToFileURL(path).href);
  await expect(verdict(page)).toHaveAttribute("data-cause", "collector");
  await expect(ranking(page, "Waiting caused, by function")).toContainText(/tidy.*in the collector/);
  const lanes = page.locator(".timeline-canvas");
  await page.setViewportSize({ width: 1000, height: 400 });
  await page.locator(".diagnosis-threads .diagnosis-link").first().click();
  await expect(lanes).toBeInViewport();
});

test("a verdict that cannot tell shows fixes only if there are some", async ({ page }) => {
  await page.route(/\/diagnosis(\?|$)/, async (route) => {
    const json = (await (await route.fetch()).json()) as Diagnosis;
    await route.fulfill({ json: { ...json, verdict: { ...json.verdict, cause: "cannot-tell" } } });
  });
  await open(page, "convoy");
  await expect(verdict(page)).toHaveAttribute("data-cause", "cannot-tell");
  const fixes = page.locator(".diagnosis-fixes");
  await expect(fixes.getByRole("listitem").first()).toBeVisible();

  await page.route(/\/what-if(\?|$)/, (route) => route.fulfill({ json: { fixes: [] } }));
  await Promise.all([page.waitForResponse(/\/what-if(\?|$)/), reload(page)]);
  await expect(verdict(page)).toHaveAttribute("data-cause", "cannot-tell");
  await expect(fixes).toHaveCount(0);
});

test("once a restart has lost an uploaded recording, no panel is left empty or analysing", async ({ page, server }) => {
  await open(page, "convoy");
  const cards = page
    .getByRole("region", { name: /^(Verdict|The whole run|At the playhead)$/ })
    .or(page.locator(".controls"));
  await expect(cards).toHaveCount(4);
  await server.stop();
  await server.resume();
  await expect(page.getByRole("tabpanel")).toHaveText("There is no run to analyse.");
  await expect(page.getByText("Analysing the run")).toHaveCount(0);
  await expect(cards).toHaveCount(0);
});
