import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { Lecture } from "./class";
import { binary } from "./compile";
import { expect, test } from "./fixture";
import { withLive } from "./live";
import { button, violations, visit } from "./page";
import { Server } from "./server";

function recording(name: string): string {
  return fileURLToPath(new URL(`../../trace/diagnosis/testdata/recordings/${name}.gil.gz`, import.meta.url));
}

async function openService(page: Page, tab: string): Promise<void> {
  await visit(page);
  await page.locator("header input[type=file]").setInputFiles(recording("gunicorn_threads-50-3"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("gunicorn_threads-50-3.gil.gz");
  await page.getByRole("tab", { name: tab }).click();
}

test("a service shows its line, its jobs, and a flame graph that keys can explore", async ({ page }) => {
  await openService(page, "Flame graph");
  await expect(page.getByRole("group", { name: "The line" })).toContainText("aggregate");
  await expect(page.getByRole("group", { name: "Slowest job, by handler" })).toContainText(/item \d+ jobs/);
  await expect(page.getByRole("region", { name: "What to try" })).toContainText("aggregate");
  await expect(page.getByRole("group", { name: "Source" })).toHaveCount(0);

  const graph = page.getByRole("region", { name: "Waiting caused" });
  const bar = (name: string) => graph.getByRole("button", { name: new RegExp(`^${name},`) });
  await expect(bar("aggregate")).toHaveAttribute("aria-current", "true");
  await bar("aggregate").focus();
  await page.keyboard.press("ArrowUp");
  await expect(bar("report")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(bar("Libraries alone")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(bar("Libraries alone")).toBeVisible();
  await page.getByLabel("Show library frames").check();
  await expect(bar("Flask.wsgi_app")).toBeVisible();

  const saved = page.waitForEvent("download");
  await graph.getByRole("button", { name: "Collapsed" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(/;aggregate \(\w+\.py:\d+\) \d+\n/);
  expect(await violations(page, ".diagnosis-card")).toEqual([]);

  // The first 50 ms are start-up, with one thread.
  await page.goto(`${page.url()}&range=0-50000000`);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("gunicorn_threads-50-3.gil.gz");
  await button(page, "Held").click();
  await expect(page.getByRole("region", { name: "Time held" })).toBeVisible();
  await expect(page.getByRole("tabpanel")).not.toContainText("aggregate");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  test("a tap zooms into a function, and another comes back", async ({ page }) => {
    await openService(page, "Flame graph");
    const graph = page.getByRole("region", { name: "Waiting caused" });
    const bar = (name: string) => graph.getByRole("button", { name: new RegExp(`^${name},`) });
    await bar("report").tap();
    await expect(graph.locator(".flame-told")).toContainText("report");
    await expect(bar("Libraries alone")).toHaveCount(0);
    await bar("report").tap();
    await expect(bar("Libraries alone")).toHaveCount(1);
  });
});

test("What if gives a range the fix of its own phase", async ({ page }) => {
  await visit(page);
  await page.locator("header input[type=file]").setInputFiles(recording("phases-3.13"));
  await page.getByRole("tab", { name: "What if" }).click();
  const first = page.getByRole("tabpanel").getByRole("region", { name: "What to try" }).getByRole("listitem").first();
  await expect(first).toContainText("download");
  await expect(page).toHaveURL(/tab=whatif/);
  await page.goto(`${page.url()}&range=1050000000-1300000000`);
  await expect(first).toContainText("process");
  await page.goBack();
  await expect(first).toContainText("download");
});

test("a second recording is compared with the first, and Back undoes that", async ({ page }) => {
  await openService(page, "Compare");
  await page.getByRole("tabpanel").locator("input[type=file]").setInputFiles(recording("gunicorn_threads-200-0"));
  const diff = page.getByRole("region", { name: "What changed" });
  await expect(diff).toContainText(/Before.*It is the GIL.*After.*Nothing wrong/);
  await expect(diff.getByRole("row", { name: /^aggregate/ })).toContainText(/\d → –/);
  await expect(diff).not.toContainText("pid");
  await expect(page.getByRole("button", { name: "gunicorn_threads-200-0.gil.gz" }).first()).toBeVisible();
  await page.goBack();
  await expect(diff).toHaveCount(0);
});

test("a live recording has its threads, and the source of its stacks", async ({ page }) => {
  const path = test.info().outputPath("spin.py");
  writeFileSync(
    path,
    `import sys, threading, time
def spin():
    while True: sum(range(1_000_000)); time.sleep(0.01)
threading.Thread(target=spin, name="spinner", daemon=True).start()
sys.stdin.read()
`,
  );
  await withLive([path], async ({ url }) => {
    await page.goto(url);
    await page.getByRole("tab", { name: "Threads" }).click();
    await expect(page.getByRole("tabpanel").getByRole("row", { name: /^spinner/ })).toBeVisible();
    await page.getByRole("tab", { name: "Flame graph" }).click();
    await button(page, "Held").click();
    await page.getByRole("button", { name: /^spin,/ }).click();
    await expect(page.getByRole("tabpanel").getByRole("group", { name: "Source" })).toContainText("while True: sum");
  });
});

test("source lines leave the presenter's page when a room opens", async ({ page, browser }) => {
  const [program, trace] = [test.info().outputPath("add.py"), test.info().outputPath("add.gil")];
  writeFileSync(program, "def add():\n    for _ in range(300): sum(range(100_000))\nadd()\n");
  execFileSync(binary, ["record", "-o", trace, "--", "python3", "-B", program], { stdio: "ignore" });
  const lecture = new Lecture(await Server.start("--share", trace), browser);
  try {
    await page.goto(`${lecture.server.presenterUrl}&tab=flame`);
    await button(page, "Held").click();
    const source = page.getByRole("group", { name: "Source" });
    await expect(source.last()).toContainText("sum(range(100_000))");
    await button(page, "Share").click();
    await button(page, "Open a room").click();
    await expect(page.locator(".invitation a")).toBeVisible();
    await expect(page.locator(".diagnosis-source")).toHaveCount(0);
    await expect(page.locator(".flame-bars")).toHaveCount(1);
  } finally {
    await lecture.close();
  }
});
