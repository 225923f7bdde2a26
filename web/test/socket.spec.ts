// The timeline comes over the socket. Every test here fails if the page asks HTTP for a tile or a layout.
import type { BrowserContext, Page } from "@playwright/test";
import type { Message, Request } from "../src/wire";
import { at, evenness, find, running } from "./canvas";
import { expect, test } from "./fixture";
import { withLive } from "./live";
import { button, drawn, fragmentOf, openExperiment, picture, visit } from "./page";
import { Server } from "./server";

test.use({ contextOptions: { reducedMotion: "reduce" } });

let blocked: string[] = [];

function block(context: BrowserContext) {
  return context.route(/\/(tiles\/|layout)/, (route) => {
    blocked.push(route.request().url());
    return route.abort();
  });
}

test.beforeEach(async ({ context }) => {
  blocked = [];
  await block(context);
});
test.afterEach(() => expect(blocked).toEqual([]));

const turns = "{duration: 40s, threads: [{name: hog, count: 2, steps: [{python: forever}]}]}";
const shares = /hog-1.*waits for the GIL(49|50|51)%.*holds the GIL(49|50|51)%/;
const oneTurn = /hog-\d · holds the GIL.*5\.\d+\sms/;

/** Turns the wheel over the middle of the first timeline: inwards, or outwards for a negative count. */
async function zoom(page: Page, notches: number): Promise<void> {
  await page.mouse.move(...(await at(page, 0.5, 0.6)));
  await page.keyboard.down("Control");
  for (let i = 0; i < Math.abs(notches); i++) await page.mouse.wheel(0, -120 * Math.sign(notches));
  await page.keyboard.up("Control");
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

function listen(page: Page) {
  const traffic = { sockets: 0, sent: [] as Request[], received: [] as Message[] };
  page.on("websocket", (socket) => {
    traffic.sockets++;
    socket.on("framesent", ({ payload }) => traffic.sent.push(JSON.parse(payload.toString()) as Request));
    socket.on("framereceived", ({ payload }) => traffic.received.push(JSON.parse(payload.toString()) as Message));
  });
  return traffic;
}

function stripsIn(messages: Message[]): string[] {
  return messages.flatMap((message) => {
    if (message.type !== "tile") return [];
    const { key, lanes } = message.tile;
    return lanes.filter(({ growing }) => !growing).map(({ lane }) => `${key.level}/${key.index}/${lane}`);
  });
}

test("a lesson draws shares and each core's load, and zooms to single spans", async ({ page }) => {
  await visit(page, "lesson=thrashing");
  await button(page, "Whole run").click();
  await drawn(page);
  expect(Math.min(...(await running(page)))).toBeGreaterThan(0);
  await find(page, 0.5, /^Core 1.*\d%/);
  await zoom(page, 24);
  await drawn(page);
  await find(page, 0.5, /^Core \d · .*\d\s[nµ]s/);
  expect(Math.max(...(await running(page)))).toBeGreaterThan(0);
});

test("zooming keeps the run, and nothing that the page holds comes again", async ({ page }) => {
  const traffic = listen(page);
  await openExperiment(page, turns);
  const opening = await picture(page);
  expect(await evenness(page)).toBeGreaterThan(0.9);
  for (const notches of [6, 6, 6, -6, -6, -12]) {
    await zoom(page, notches);
    await drawn(page);
  }
  await expect.poll(async () => (await picture(page)) === opening).toBe(true);
  expect(traffic.sent.filter(({ run }) => run)).toHaveLength(1);
  const strips = stripsIn(traffic.received);
  expect(strips.length).toBeGreaterThan(50);
  expect(strips).toEqual([...new Set(strips)]);
});

test("a view that jumps at every frame stays within the socket's limit, and ends on a true picture", async ({
  page,
}) => {
  const traffic = listen(page);
  await openExperiment(page, '{python: "2.7", threads: [{count: 2, steps: [countdown: 2000000]}]}');
  await zoom(page, 16);
  await page.locator(".timeline-scroller").evaluate(async (lanes) => {
    for (let frame = 0; frame < 240; frame++) {
      lanes.dispatchEvent(new WheelEvent("wheel", { deltaX: frame < 120 ? 900 : -1300, bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
  });
  await drawn(page);
  expect(traffic.sent.filter(({ subscribe }) => subscribe).length).toBeGreaterThan(50);
  expect([traffic.sockets, traffic.received.filter(({ type }) => type === "error")]).toEqual([1, []]);
  expect(Math.max(...(await running(page)))).toBeGreaterThan(0);
});

test("both runs of a comparison draw and zoom", async ({ page }) => {
  await openExperiment(page, turns);
  await page.getByRole("tab", { name: "Compare" }).click();
  await button(page, "A copy to edit").click();
  await drawn(page, 2);
  await button(page, "Increase Cores").click();
  await expect(page.getByRole("row", { name: /^Cores (?!busy)/ })).toBeVisible();
  await drawn(page, 2);
  for (const timeline of [0, 1]) {
    expect(await evenness(page, timeline)).toBeGreaterThan(0.9);
    await find(page, 0.5, shares, timeline);
  }
  await zoom(page, 22);
  await drawn(page, 2);
  for (const timeline of [0, 1]) {
    expect(await evenness(page, timeline)).toBeLessThan(0.8);
    await find(page, 0.5, oneTurn, timeline);
  }
});

test("a follower in a room draws, and zooms with the presenter and alone", async ({ page, browser }) => {
  const server = await Server.start("--share");
  const context = await browser.newContext({ reducedMotion: "reduce" });
  try {
    await block(context);
    await page.goto(`${server.presenterUrl}&${await fragmentOf(page, turns, server.url)}`);
    await drawn(page);
    await button(page, "Share").click();
    await button(page, "Open a room").click();
    const invitation = (await page.locator(".invitation a").getAttribute("href")) ?? "";
    await page.keyboard.press("Escape");

    const follower = await context.newPage();
    await follower.goto(new URL(new URL(invitation).pathname, server.url).href);
    await drawn(follower);
    await find(follower, 0.5, shares);
    await zoom(page, 22);
    await expect.poll(() => evenness(follower)).toBeLessThan(0.8);
    await expect(() => find(follower, 0.5, oneTurn)).toPass();
    await zoom(follower, -30);
    await expect.poll(() => evenness(follower)).toBeGreaterThan(0.9);
  } finally {
    await context.close();
    await server.stop();
  }
});

test("a zoom made while the server is down is drawn when it is back", async ({ page, server }) => {
  const traffic = listen(page);
  await openExperiment(page, turns);
  // From here on the overview stays the same, so the page must not be sent it again.
  await zoom(page, 1);
  await drawn(page);
  await server.stop();
  await zoom(page, 21);
  await find(page, 0.5, /^hog-1.*Too fine to draw/);
  await expect(page.locator(".lanes")).toHaveAttribute("data-ready", "false");
  await server.resume();
  await drawn(page);
  expect(await evenness(page)).toBeLessThan(0.8);
  await find(page, 0.5, oneTurn);
  const strips = stripsIn(traffic.received);
  expect(strips).toEqual([...new Set(strips)]);
});

const liveProgram = `
import sys, threading

def spin():
    while True:
        pass

for n in (1, 2):
    threading.Thread(target=spin, name=f"hog-{n}", daemon=True).start()
sys.stdin.read()
`;

test("record --live draws and zooms while the program runs", async ({ page }) => {
  test.skip(process.platform !== "linux", "recording needs Linux");
  const traffic = listen(page);
  await withLive(["-c", liveProgram], async ({ url, endInput }) => {
    await page.goto(url);
    await expect(async () => {
      // The verdict grows above the lanes, and pushes the cores out of the window.
      await page.locator(".timeline-legend").scrollIntoViewIfNeeded();
      await find(page, 0.5, /load, from any program: \d+%/);
    }).toPass();
    // Six seconds of turns are too many to draw one by one.
    await expect.poll(() => traffic.received.some((said) => said.type === "extent" && said.end_ns > 6e9)).toBe(true);
    const before = await picture(page);
    await expect.poll(async () => (await picture(page)) === before).toBe(false);
    await expect(() => find(page, 0.5, /^hog-1.*holds the GIL\d+%/)).toPass();

    await zoom(page, 16);
    // Any one place may fall on a hand-off.
    let tries = 0;
    await expect(() => find(page, 0.4 + (tries++ % 20) / 97, /hog-\d · holds the GIL.*\sms/)).toPass();
    expect(Math.max(...(await running(page)))).toBeGreaterThan(0);
    expect(traffic.received.filter(({ type }) => type === "done")).toEqual([]);
    endInput();
    await drawn(page);
  });
});
