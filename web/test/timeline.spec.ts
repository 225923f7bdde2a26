import type { Run } from "../src/wire";
import { at, evenness, find } from "./canvas";
import { expect, test } from "./fixture";
import { address, button, drawn, openExperiment, picture, viewLength, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const turns = "{duration: 4s, threads: [{name: hog, count: 2, steps: [{python: forever}]}]}";

test("zoomed out, lanes show steady true shares; zoomed in, each turn", async ({ page }) => {
  await openExperiment(page, turns.replace("4s", "40s"));
  expect(await evenness(page)).toBeGreaterThan(0.9);
  await find(page, 0.5, /hog-1.*waits for the GIL(49|50|51)%.*holds the GIL(49|50|51)%/);

  await openExperiment(page, turns, "view=100000000-150000000");
  await expect.poll(() => evenness(page)).toBeLessThan(0.8);
  await find(page, 0.5, /hog-\d · holds the GIL.*5\.\d+\sms/);
});

test("keys, the wheel and drags go from the whole run to nanoseconds and back", async ({ page }) => {
  await openExperiment(page, turns);
  await page.mouse.move(...(await at(page, 0.5, 0.6)));
  for (let i = 0; i < 50; i++) await page.keyboard.press("w");
  await expect.poll(() => viewLength(page)).toBeLessThan(100);
  await page.keyboard.press("0");
  await expect.poll(() => viewLength(page)).toBe(Infinity);

  await page.keyboard.down("Control");
  for (let i = 0; i < 10; i++) await page.mouse.wheel(0, -120);
  await page.keyboard.up("Control");
  await expect.poll(() => viewLength(page)).toBeLessThan(4e8);
  const start = address(page).view?.start ?? NaN;
  await page.keyboard.press("d");
  await expect.poll(() => address(page).view?.start).toBeGreaterThan(start);

  await page.mouse.down();
  await page.mouse.move(...(await at(page, 0.55, 0.6)), { steps: 3 });
  await page.mouse.up();
  await expect(button(page, /^Zoom to \d/)).toBeVisible();
  await page.keyboard.press("f");
  await expect.poll(() => viewLength(page)).toBeLessThan(3e7);
  await page.keyboard.press("Escape");
  await expect(button(page, /^Zoom to \d/)).toBeHidden();

  await page.mouse.click(...(await at(page, 0.9, 0.03)));
  await expect.poll(() => address(page).view?.start).toBeGreaterThan(3.3e9);
  await page.mouse.click(...(await at(page, 0.5, 0.6)));
  await expect.poll(() => address(page).playhead).toBeGreaterThan(3.3e9);
});

test("on a phone, two fingers zoom and one pans", async ({ browser, baseURL }) => {
  const page = await browser.newPage({
    baseURL,
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
    reducedMotion: "reduce",
  });
  await openExperiment(page, turns);
  const [x, y] = await at(page, 0.5, 0.4);
  const input = await page.context().newCDPSession(page);
  const swipe = async (fingers: (step: number) => number[]) => {
    for (let step = 0; step <= 8; step++) {
      const touchPoints = fingers(step).map((offset, id) => ({ x: x + offset, y, id }));
      await input.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe((step) => [-20 - 10 * step, 20 + 10 * step]);
  await expect.poll(() => viewLength(page)).toBeLessThan(1e9);
  const start = address(page).view?.start ?? NaN;
  await swipe((step) => [-15 * step]);
  await expect.poll(() => address(page).view?.start).toBeGreaterThan(start + 1e8);
  await page.close();
});

test("a finding's label explains it, and a click zooms to it", async ({ page }) => {
  await openExperiment(page, '{python: "2.7", cores: 2, threads: [{count: 2, steps: [{countdown: 2000000}]}]}');
  await page.mouse.click(...(await find(page, 0.135, /^Thrashing/)));
  await expect.poll(() => viewLength(page)).toBeLessThan(2e6);
});

test("like threads fold, and open by click and by key", async ({ page }) => {
  await openExperiment(page, "{cores: 256, threads: [{name: <b>w, count: 400, steps: [{sleep: 5ms}]}]}");
  await find(page, 0.02, /^256 cores/);
  await page.mouse.click(...(await find(page, 0.02, /^<b>w ×400/)));
  await drawn(page);
  await find(page, 0.02, /^<b>w-1\D/);
  await page.locator(".timeline-scroller").evaluate((lanes) => lanes.scrollTo(0, 1e6));
  await find(page, 0.02, /^<b>w-400/);
  await page.locator(".timeline-scroller").press("o");
  await expect.poll(() => address(page).opened).toBeUndefined();
});

test("the old picture stays until the new one has arrived", async ({ page }) => {
  let withheld: (() => void)[] | undefined;
  await page.routeWebSocket("**/ws", (socket) =>
    socket.connectToServer().onMessage((message) => {
      if (withheld && message.includes('"type":"tile"')) withheld.push(() => socket.send(message));
      else socket.send(message);
    }),
  );
  await visit(page, "lesson=timed-gil");
  const old = await picture(page);
  const tiles: (() => void)[] = (withheld = []);
  await button(page, "Increase Cores").click();
  await expect(page.locator(".tracks")).toHaveAttribute("aria-busy", "false");
  await expect.poll(() => tiles.length).toBeGreaterThan(0);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await picture(page)).toBe(old);
  withheld = undefined;
  for (const pass of tiles) pass();
  await drawn(page);
  await find(page, 0.02, /^Core 2/);
});

test("a picture that stands still is redrawn for the theme, the language and the window", async ({ page }) => {
  await openExperiment(page, turns);
  for (const change of [
    () => button(page, "Dark theme").click(),
    () => button(page, "中文").click(),
    () => page.setViewportSize({ width: 1300, height: 900 }),
  ]) {
    const before = await picture(page);
    await change();
    await expect.poll(async () => (await picture(page)) === before).toBe(false);
  }
});

test("presented at 1920×1080, the canvas writes nothing under 24 px", async ({ page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.addInitScript(() => {
    const fillText = Reflect.get(CanvasRenderingContext2D.prototype, "fillText");
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      performance.mark("font", { detail: Number(/([\d.]+)px/.exec(this.font)?.[1]) });
      fillText.apply(this, args);
    };
  });
  await visit(page, "lesson=priority-inversion&beat=1");
  const sizes = await page.evaluate(() =>
    performance.getEntriesByName("font").map((mark) => (mark as PerformanceMark).detail as number),
  );
  expect(sizes.length).toBeGreaterThan(10);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(24);
});

for (const [python, kind, tokens] of [
  ["3.13", "long-hold", 1],
  ["3.14t", "global-pause", 0],
] as const) {
  test(`on ${python}, the collector carries the GIL's token only if there is a GIL`, async ({ page }) => {
    const experiment = `{python: "${python}", threads: [
      {steps: [{allocate: 1500000, fate: kept}]},
      {daemon: true, steps: [{repeat: forever, steps: [sleep: 5ms]}]}]}`;
    const run = (await (await page.request.post("api/runs", { data: experiment })).json()) as Run;
    const focus = run.summary?.findings.find((finding) => finding.kind === kind)?.focus;
    if (!focus) throw new Error(`the run has no ${kind}`);
    const [start, end] = [Math.round(focus.start_s * 1e9), Math.round(focus.end_s * 1e9)];
    await openExperiment(page, experiment, `view=${start}-${end}&at=${Math.round((start + end) / 2)}`);
    await expect(page.locator(".timeline-playhead")).toBeVisible();
    await expect(page.locator(".timeline-token:visible")).toHaveCount(tokens);
  });
}
