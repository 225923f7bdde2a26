import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { binary } from "./compile";
import { expect, test } from "./fixture";
import { button, downloaded, drawn, visit } from "./page";
import { Server } from "./server";

/** Opens the What if tab on a trace of an experiment. */
async function withTrace(page: Page, experiment: string[], check: () => Promise<void>): Promise<void> {
  const path = test.info().outputPath("service.gil");
  execFileSync(binary, ["run", "-o", path, ...experiment]);
  const server = await Server.start(path);
  try {
    await page.goto(`${server.presenterUrl}&tab=whatif`);
    await drawn(page);
    await check();
  } finally {
    await server.stop();
  }
}

test("a trace is replayed, and a fix opens as a run of that name", ({ page }) =>
  withTrace(page, ["heartbeat"], async () => {
    await expect(page.getByRole("region", { name: "The replay" })).toContainText(/[Tt]he replay/);
    const fixes = page.getByRole("region", { name: "What to try" }).getByRole("listitem");
    await expect(fixes.first()).toContainText("Make this call faster, or split it");

    await button(page, /in processes, not threads/).click();
    await drawn(page, 2);
    await expect(page.locator(".track-head").last()).toBeInViewport();
    await expect(page.locator(".track-head").last()).toContainText("in processes, not threads");
    await expect(page.getByRole("region", { name: "Verdict" }).locator(".track-letter")).toHaveText("B");
    await page.getByRole("tab", { name: "Compare" }).click();
    await expect(page.getByRole("tabpanel")).toContainText("compare each run with A");
    await page.getByRole("tab", { name: "What if" }).click();

    const saved = await downloaded(page, () => button(page, "Save as YAML").click());
    expect(readFileSync(await saved.path(), "utf8")).toContain("name: heartbeat");
    await button(page, "Open the experiment").click();
    await expect(page.getByRole("tab", { name: "Build" })).toHaveAttribute("aria-selected", "true");
  }));

test("fixes that could not be fetched can be asked for again", async ({ page }) => {
  await page.route("**/what-if", (route) => route.abort(), { times: 1 });
  await withTrace(page, ["heartbeat"], async () => {
    await button(page, "Try again").click();
    await expect(page.getByRole("region", { name: "What to try", exact: true })).toBeVisible();
  });
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });
  test("a trace that is too short gets the reason", ({ page }) =>
    withTrace(page, ["heartbeat", "--set", "duration=150ms"], () =>
      expect(page.getByRole("tabpanel")).toContainText("太短"),
    ));
});

test("a template opens from the gallery, ready to edit", async ({ page }) => {
  await visit(page);
  await button(page, /Lessons/).click();
  await button(page, /A data loader/).click();
  await expect(page.getByRole("textbox", { name: "Cores" }).first()).toHaveValue("8");
  await expect(page.getByRole("tab", { name: "Build" })).toHaveAttribute("aria-selected", "true");
});
