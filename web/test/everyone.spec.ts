import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { LessonEntry } from "../src/wire";
import { expect, test } from "./fixture";
import { button, drawn, findings, slideDrawn, violations, visit } from "./page";

async function accessible(page: Page, where: string): Promise<void> {
  expect.soft(await violations(page), where).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`the ${colorScheme} page passes an accessibility check`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    await accessible(page, "lesson");
    for (const [tab, ready] of [
      ["Threads", "Median wait"],
      ["Compare", "One change"],
      ["Sweep", "Seeds"],
      ["Build", "Each change runs at once"],
    ] as const) {
      await page.getByRole("tab", { name: tab }).click();
      await expect(page.getByRole("tabpanel").getByText(ready).first()).toBeVisible();
      await accessible(page, tab);
    }
    for (const dialog of [/^Lessons/, "Share", "Keys and gestures"]) {
      await button(page, dialog).click();
      await accessible(page, String(dialog));
      await page.keyboard.press("Escape");
    }
    await button(page, "Present").click();
    await button(page, "Reveal").click();
    await expect(button(page, "Watch it")).toBeVisible();
    await accessible(page, "answer");
    await page.keyboard.press("PageDown");
    await slideDrawn(page);
    await accessible(page, "beat");
  });
}

test("with reduced motion nothing plays until asked, and keys do the rest", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page);
  await expect(button(page, "Play")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys and gestures" })).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Decrease Cores").press("Enter");
  await expect(findings(page)).toContainText("No finding");
  await page.getByRole("tab", { name: "Threads" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Blame", selected: true })).toBeFocused();
});

test.describe("on a phone set to Chinese", () => {
  test.use({ locale: "zh-CN", viewport: { width: 390, height: 844 } });

  test("every lesson opens in Chinese and fits the screen", async ({ page, request }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    const lessons = (await (await request.get("api/lessons")).json()) as LessonEntry[];
    expect(lessons.length).toBeGreaterThan(20);
    for (const { id, title } of lessons) {
      await page.goto(`./#lesson=${id}&step=sandbox`);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title.zh ?? "missing");
      await drawn(page);
      await expect(page.getByRole("alert")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), id).toBe(390);
    }
  });

  test("every panel fits the screen, in English too", async ({ page }) => {
    await visit(page);
    await button(page, "EN").click();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(page.getByRole("tabpanel")).not.toHaveText("Loading…");
      const box = await tab.boundingBox();
      expect((box?.x ?? Infinity) + (box?.width ?? 0)).toBeLessThan(375);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), await tab.innerText()).toBe(390);
    }
  });

  test("the choice of language outlives a reload", async ({ page }) => {
    await visit(page);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await button(page, "EN").click();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Thrashing");
  });
});

test("the server's notes and problems follow the page's language", async ({ page }) => {
  await visit(page);
  const recording = gunzipSync(
    await readFile(new URL("../../trace/diagnosis/testdata/format1/convoy-3.13.gil.gz", import.meta.url)),
  );
  const buffer = recording.subarray(0, -10);
  await page.locator("header input[type=file]").setInputFiles({ name: "cut.gil", mimeType: "text/plain", buffer });
  await expect(page.locator(".track-note")).toContainText("the file is cut off");
  await button(page, "中文").click();
  await expect(page.locator(".track-note")).toContainText(/^只显示前 .*文件被截断。$/);
  await page.goto("./#lesson=nothing");
  await expect(page.getByRole("alert")).toContainText('没有名为 "nothing" 的课程');
});
