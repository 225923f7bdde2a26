import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { exported, save } from "./export";
import { expect, test } from "./fixture";
import { button, drawn, violations, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const title = '</title><img src=x onerror="alert(1)"> 颠簸';

async function share(page: Page): Promise<void> {
  await visit(page, "lesson=thrashing");
  await button(page, "Share").click();
  await page.getByRole("textbox", { name: "Title" }).fill(title);
}

test("the HTML export plays and zooms with no network", async ({ page }) => {
  await share(page);
  const file = pathToFileURL(await save(page, "HTML")).href;
  const requests: string[] = [];
  await page.context().setOffline(true);
  await page.goto("about:blank");
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(file);

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page.locator('[data-ready="true"]')).toBeVisible();
  await expect(page.locator(".timeline-legend")).toContainText("failed wake-up");
  const canvas = () => page.locator(".timeline-canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const [before, clock] = [await canvas(), await page.locator(".clock").innerText()];
  await button(page, "Play").click();
  await expect(page.locator(".clock")).not.toHaveText(clock);
  await button(page, "Whole run").click();
  await expect.poll(canvas).not.toBe(before);
  expect(requests).toEqual([file]);

  await button(page, "中文").click();
  await expect(page.locator(".timeline-legend")).toContainText("无效唤醒");
  expect(await violations(page)).toEqual([]);
});

test("the other formats are saved whole", async ({ page }) => {
  await share(page);
  await page.getByRole("checkbox", { name: /only the time in view/ }).check();
  const text = (format: string) => exported(page, format);
  const png = await readFile(await save(page, "PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 3840, 2160]);
  const svg = await text("SVG");
  expect(await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").title, svg)).toBe(title);
  const { traceEvents } = JSON.parse(await text("Perfetto")) as { traceEvents: { name: string }[] };
  const failed = traceEvents.filter(({ name }) => name === "failed-wakeup").length;
  expect(failed).toBeGreaterThan(0);
  expect((await text("CSV")).match(/,failed-wakeup,/g)).toHaveLength(failed);
  expect(await text("Python")).toContain("from threading import Thread");
});

test("an export that fails says so, and saves nothing", async ({ page }) => {
  await share(page);
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.route("**/export/csv*", (route) => route.abort());
  await button(page, /^CSV/).click();
  await expect(page.getByRole("alert")).toContainText("Nothing was saved");
  await save(page, "SVG");
  expect(downloads).toBe(1);
});

test("a picture holds every run of a comparison, and the menu says which run the other formats hold", async ({
  page,
}) => {
  await visit(page, "lesson=thrashing&tab=compare");
  await button(page, "1 core").click();
  await drawn(page, 2);
  await button(page, "Whole run").click();
  const svg = await exported(page, "SVG");
  expect(svg.match(/>(Two cores|One core|Core 0)</g)).toEqual([">Two cores<", ">Core 0<", ">One core<", ">Core 0<"]);
  await expect(button(page, /^PNG/)).toContainText("Runs A, B");

  for (const [letter, label, cores] of [
    ["A", "A · Two cores", 2],
    ["B", "B · One core", 1],
  ] as const) {
    await page.getByRole("combobox", { name: /^The run for/ }).selectOption({ label });
    await expect(button(page, /^CSV/)).toContainText(`Run ${letter} only`);
    expect(new Set((await exported(page, "CSV")).match(/,core \d,/g)).size).toBe(cores);
  }

  await page.goto(pathToFileURL(await save(page, "HTML")).href);
  await expect(page.locator('[data-ready="true"]')).toHaveCount(2);
  await expect(page.locator(".export-run .export-head")).toHaveText([
    /A Two cores.*Simulated/,
    /B One core.*Simulated/,
  ]);
  await button(page, "B · One core").click();
  await expect(page.getByRole("table").last()).toContainText("12.6 ms");
  await button(page, "Play").click();
  await expect(page.locator(".timeline-playhead:visible")).toHaveCount(2);
  expect(await violations(page)).toEqual([]);
});

test("an exported race shows its finding and its badge, and no all-clear", async ({ page }) => {
  await visit(page, "lesson=refcount-race");
  expect(await exported(page, "SVG")).toContain(">Hypothetical<");
  await page.goto(pathToFileURL(await save(page, "HTML")).href);
  await expect(page.locator(".origin .badge")).toHaveText(["Simulated", "Hypothetical"]);
  await expect(button(page, "Reference count race").first()).toBeVisible();
  await expect(page.locator("main")).not.toContainText("Nothing wrong");
});
