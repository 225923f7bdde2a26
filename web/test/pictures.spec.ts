// What a slide's picture has besides its lanes: its figures, its legend, and the part that is still to come.
import type { Page } from "@playwright/test";
import type { Lesson } from "../src/wire";
import { expect, test } from "./fixture";
import { openExperiment, visit } from "./page";

/** Opens the first slide of a lesson that has a figure. */
async function openFigure(page: Page, id: string, figure: string): Promise<void> {
  const lesson = (await (await page.request.get(`api/lessons/${id}`)).json()) as Lesson;
  const beat = lesson.beats.find(({ show }) => show?.figures?.includes(figure));
  await visit(page, `lesson=${id}&step=${beat?.id}`);
}

test.describe("at rest", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  test("one busy thread is half of two simulated cores, and the legend explains just what is drawn", async ({
    page,
  }) => {
    await openFigure(page, "dead-loop", "meter");
    await expect(page.locator(".drawing-meter figcaption")).toHaveText("CPU load (simulated)");
    await expect(page.locator(".meter-total")).toHaveText("50%");
    const legend = page.locator(".timeline-legend");
    await expect(legend).not.toContainText("waits for the GIL");
    await legend.getByText("holds the GIL").hover();
    await expect(page.locator("#term-meaning")).toContainText("runs Python");
  });

  test("on a phone, the instructions and their stacks are on the first screen", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await openFigure(page, "bytecode", "bytecode");
    await expect(page.locator(".bytecode-stack")).toHaveText(["1", "12", "3", "310", "30", "empty"]);
    await expect(page.locator(".drawing-bytecode")).toBeInViewport({ ratio: 1 });
  });

  test("a deadlock of one's own is drawn as a circle", async ({ page }) => {
    const takes = (first: string, second: string) =>
      `{steps: [{lock: ${first}, steps: [python: 8ms, {lock: ${second}, steps: [python: 1ms]}]}]}`;
    await openExperiment(page, `{threads: [${takes("a", "b")}, ${takes("b", "a")}]}`, "at=17000000");
    await page.getByText("Draw this moment").click();
    await expect(page.locator('.drawing-link[data-circular="true"]')).toHaveCount(4);
  });
});

test("a slide is covered from the playhead on, but only while it plays", async ({ page }) => {
  await openFigure(page, "dead-loop", "meter");
  await expect(page.locator(".timeline-curtain")).toBeVisible();
  const gap = await page.evaluate(() => {
    const left = (name: string) => document.querySelector(name)?.getBoundingClientRect().left ?? NaN;
    return left(".timeline-sheet") - left(".timeline-playhead");
  });
  expect(Math.abs(gap)).toBeLessThan(4);
  await page.getByRole("button", { name: /^Pause/ }).click();
  await expect(page.locator(".timeline-curtain")).toBeHidden();
});
