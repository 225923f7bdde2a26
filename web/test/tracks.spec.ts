import type { Page } from "@playwright/test";
import type { Message } from "../src/wire";
import { at } from "./canvas";
import { expect, test } from "./fixture";
import { address, boxOf, button, drawn, fragmentOf, viewLength, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** The fragment of a comparison of four threads on two cores and on one. */
async function comparison(page: Page): Promise<string> {
  const fragmentOn = (cores: number) =>
    fragmentOf(page, `{cores: ${cores}, duration: 50ms, threads: [{count: 4, steps: [{python: forever}]}]}`);
  return `${await fragmentOn(2)}&c=${(await fragmentOn(1)).split("x=")[1]}`;
}

/** For each timeline, how much of its lanes is scrolled out of its sight. */
function hiddenHeights(page: Page): Promise<number[]> {
  return page.locator(".timeline-scroller").evaluateAll((all) => all.map((one) => one.scrollHeight - one.clientHeight));
}

test("notes on a slide push no lane out of sight, and can be read in full", async ({ page }) => {
  const notes = ["first", "second", "third"].map((which) => ({
    en: `This is the ${which} note. ${"It is long. ".repeat(15)}`,
  }));
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((data) => {
      const message = typeof data === "string" ? (JSON.parse(data) as Message) : undefined;
      socket.send(message?.type === "done" ? JSON.stringify({ ...message, note_texts: notes }) : data);
    });
  });
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(`./#${await comparison(page)}&beat=free`);
  await drawn(page, 2);
  await expect.poll(() => hiddenHeights(page)).toEqual([0, 0]);
  await page.getByText("3 notes:").last().click();
  await expect(page.getByText("This is the third note").last()).toBeInViewport({ ratio: 1 });
});

test("four runs on a slide keep all their lanes, or else count those that are out of sight", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await visit(page, "lesson=priority-gil&tab=compare");
  for (const [i, name] of [/3\.14t · no GIL/, /2\.7 · tick GIL/, /A copy to edit/].entries()) {
    await button(page, name).click();
    await drawn(page, i + 2);
  }
  await page.keyboard.press("p");
  await expect(page.locator(".tracks.filling")).toBeVisible();
  await drawn(page, 4);
  await expect.poll(() => hiddenHeights(page)).toEqual([0, 0, 0, 0]);
  const more = button(page, /\d more/);
  await expect(more).toHaveCount(0);

  await page.setViewportSize({ width: 1024, height: 480 });
  await expect(more).toHaveCount(4);
  await more.last().click();
  await expect
    .poll(() =>
      page
        .locator(".timeline-scroller")
        .last()
        .evaluate((one) => one.scrollTop),
    )
    .toBeGreaterThan(0);
});

for (const python of ["2.7", "3.14t"]) {
  test(`a view closes in when ${python} is too dense to show a turn in it`, async ({ page }) => {
    await visit(page, "lesson=convoy");
    await page.getByRole("combobox", { name: "Python" }).selectOption(python);
    await expect.poll(() => viewLength(page)).toBeLessThan(1e6);
    expect(viewLength(page)).toBeGreaterThan(20e3);
  });
}

test("the lanes make way for a notice, so that the transport stays in the window", async ({ page }) => {
  await page.setViewportSize({ width: 1400, height: 700 });
  await visit(page, "lesson=priority-inversion&variant=mistyped");
  await expect(page.locator(".notices > .notice")).toBeVisible();
  await expect(page.locator(".timeline-legend")).toBeInViewport({ ratio: 1 });
  await expect(button(page, "Play")).toBeInViewport({ ratio: 1 });
  const legend = await boxOf(page.locator(".timeline-legend").last());
  expect(legend.y + legend.height).toBeLessThanOrEqual((await boxOf(page.locator(".timeline-foot").last())).y);
});

test("the transport covers no lane, even in a window too low for them", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 500 });
  await page.goto(`./#${await comparison(page)}`);
  await drawn(page, 2);
  const lanes = await boxOf(page.locator(".lanes").last());
  expect(lanes.y + lanes.height).toBeGreaterThan(500);
  expect(lanes.y + lanes.height).toBeLessThanOrEqual((await boxOf(page.locator(".timeline-foot").last())).y);
});

test("Shift with A and D selects a range from the playhead", async ({ page }) => {
  await visit(page, "lesson=thrashing&view=1000000-2000000&at=1500000");
  for (const key of ["D", "D", "D", "A"]) await page.keyboard.press(`Shift+${key}`);
  await expect.poll(() => address(page).selection).toEqual({ start: 1_500_000, end: 1_540_000 });
  for (const key of ["A", "A", "A", "A"]) await page.keyboard.press(`Shift+${key}`);
  await expect.poll(() => address(page).selection).toEqual({ start: 1_460_000, end: 1_500_000 });
  expect(address(page).view).toEqual({ start: 1_000_000, end: 2_000_000 });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const view = { start: 1_000_000, end: 2_000_000 };
  const place = `lesson=thrashing&view=${view.start}-${view.end}`;

  test("a finger that is held and then dragged selects a range", async ({ page }) => {
    await visit(page, `${place}&at=0`);
    const screen = await page.context().newCDPSession(page);
    const touch = async (type: "touchStart" | "touchMove", share: number) => {
      const [x, y] = await at(page, share, 0.5);
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    };
    await touch("touchStart", 0.25);
    await expect(page.locator(".timeline-selection")).toBeVisible();
    for (const share of [0.4, 0.6, 0.75]) await touch("touchMove", share);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect
      .poll(() => address(page).selection)
      .toEqual({ start: expect.closeTo(1_250_000, -4), end: expect.closeTo(1_750_000, -4) });
    expect(address(page).view).toEqual(view);
  });

  test("the playhead crosses the lanes but not their names", async ({ page }) => {
    await visit(page, `${place}&at=1030000`);
    const playhead = page.locator(".timeline-playhead");
    const { x } = await boxOf(page.locator(".timeline-playhead").last());
    const { y } = await boxOf(page.locator(".timeline-scroller").last());
    // The first lane's name is on the first line, and the lane comes under it.
    const name = { x: x - 3, y: y + 8, width: 8, height: 10 };
    const shots = async () => [
      await page.screenshot({ clip: name }),
      await page.screenshot({ clip: { ...name, y: y + 26 } }),
    ];
    const crossed = await shots();
    await playhead.evaluate((line) => (line.style.opacity = "0"));
    const bare = await shots();
    expect(crossed.map((shot, i) => bare[i]?.equals(shot))).toEqual([true, false]);
  });
});
