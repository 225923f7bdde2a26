// A lesson as one file, and a slide as an animation.
import type { Page } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { framesOf, save } from "./export";
import { expect, test } from "./fixture";
import { button, lessonOf, shown, slideDrawn, violations, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function openOffline(page: Page, id: string) {
  await visit(page, `lesson=${id}`);
  const lesson = await lessonOf(page, id);
  const file = pathToFileURL(await save(page, "Lesson")).href;
  await page.context().setOffline(true);
  await page.goto(file);
  return lesson;
}

test("an exported lesson keeps its question, code, slides, explanation and variants", async ({ page }) => {
  const { question, beats, explanation, variants } = await openOffline(page, "thrashing");
  const wrong = (question.answer + 1) % question.choices.length;
  await expect(page.locator("pre.python")).toContainText("Thread");
  await page.locator(".quiz-choice").nth(wrong).press("Enter");
  await expect(page.locator(".quiz-why")).toHaveText(shown(question.choices[wrong]?.why));

  for (const { caption } of beats) {
    await page.keyboard.press("ArrowRight");
    await expect(page.locator(".step-caption")).toHaveText(shown(caption));
    await slideDrawn(page);
  }
  await page.reload();
  await slideDrawn(page);
  await page.keyboard.press(",");
  await expect(page.locator(".explain-why")).toContainText("GIL");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".prose")).toContainText(shown(explanation).slice(0, 40));

  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "中文").click();
  await page.locator(".step-onward").click();
  await button(page, shown(variants[1]?.label, "zh")).click();
  await expect(page.locator(".step-foot b")).toHaveText(shown(variants[1]?.label, "zh"));
  await expect(page.locator(".lesson-code")).toContainText("Thread");
  await slideDrawn(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await violations(page)).toEqual([]);
  await page.goBack();
  await expect(page.locator(".step-foot b")).toHaveText(shown(variants[0]?.label, "zh"));
});

test("an exported slide has the figures that the page draws", async ({ page }) => {
  const { beats } = await lessonOf(page, "refcount-race");
  const step = beats.findLast(({ show }) => show?.figures?.includes("objects"))?.id ?? "missing";
  await visit(page, `lesson=refcount-race&step=${step}`);
  const verdicts = page.locator(".drawing-verdict");
  await expect(verdicts.first()).toBeVisible();
  // The figures follow the playhead after a moment.
  await page.waitForTimeout(500);
  const live = await verdicts.allInnerTexts();
  await page.goto(`${pathToFileURL(await save(page, "Lesson")).href}#step=${step}`);
  await expect(verdicts).toHaveText(live);
});

test("a GIF draws a comparison from left to right, rests and loops", async ({ page }) => {
  await visit(page, "lesson=thrashing&tab=compare");
  await button(page, "1 core").click();
  await button(page, "Whole run").click();
  await slideDrawn(page);
  const { size, loops, frames } = await framesOf(page, await save(page, "GIF"));
  const [first, middle, last] = frames;
  expect([size, loops]).toEqual([[1920, 1080], true]);
  expect(last?.ms).toBeGreaterThan(10 * (first?.ms ?? Infinity));
  expect(middle?.left).toBe(last?.left);
  expect(middle?.right).toBe(first?.right);
  expect(first?.left).not.toBe(last?.left);
  expect(first?.right).not.toBe(last?.right);
});
