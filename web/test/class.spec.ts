import type { Browser, Page } from "@playwright/test";
import { choice, press } from "./class";
import { expect, test } from "./fixture";
import { button, drawn, slideDrawn } from "./page";
import { Server } from "./server";

async function phone(browser: Browser, url: string): Promise<Page> {
  const page = await (await browser.newContext({ viewport: { width: 390, height: 844 }, hasTouch: true })).newPage();
  await page.goto(url);
  return page;
}

const clock = (page: Page) => page.locator(".clock");

test("a class, from opening the room to ending it", async ({ page, browser }) => {
  const server = await Server.start("--share");
  try {
    const { secret } = server;
    const asked = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framesent"));
    await page.goto(server.presenterUrl);
    await drawn(page);
    expect((await asked).payload).toContain(secret);
    expect(page.url()).not.toContain(secret);

    await button(page, "Share").click();
    await button(page, "Open a room").click();
    await expect(page.getByRole("img", { name: /QR code/ })).not.toHaveJSProperty("naturalWidth", 0);
    const invitation = (await page.locator(".invitation a").getAttribute("href")) ?? "";
    expect(invitation).not.toContain(secret);
    const room = new URL(new URL(invitation).pathname, server.url).href;
    await page.keyboard.press("Escape");

    const ada = await phone(browser, room);
    const received: string[] = [];
    await test.step("two followers vote, one of them late, and the presenter reveals the tally", async () => {
      await expect(ada.getByText("Following the presenter")).toBeVisible();
      await button(page, "Present").click();
      await choice(ada, 0).click();
      await expect(page.getByText("1 vote", { exact: true })).toBeVisible();
      await choice(ada, 2).click();
    });
    const bo = await phone(browser, "about:blank");
    bo.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(payload.toString())));
    await bo.goto(room);
    const followers = [ada, bo];
    await choice(bo, 1).click();
    await expect(page.getByText("2 votes")).toBeVisible();
    await expect(page.locator(".quiz-tally")).toHaveCount(0);
    await page.keyboard.press("PageDown");
    for (const screen of [page, ...followers]) {
      await expect(screen.locator(".quiz-tally")).toHaveText(["0 · 0%", "1 · 50%", "1 · 50%"]);
    }

    const inStep = async (...screens: Page[]) => {
      for (const screen of screens) {
        await expect
          .poll(
            async () =>
              (await screen.locator(".headline-sentence").innerText()) ===
              (await page.locator(".present-caption").innerText()),
          )
          .toBe(true);
        await slideDrawn(screen);
      }
    };
    const nextBeat = async (beat: number) => {
      await press(page, "PageDown", beat);
      await slideDrawn(page);
    };

    await test.step("followers see each beat, and its playhead", async () => {
      await nextBeat(1);
      await inStep(...followers);
      await page.keyboard.press("Shift+ArrowRight");
      await expect(button(ada, "Play")).toBeVisible();
      await expect.poll(async () => (await clock(ada).innerText()) === (await clock(bo).innerText())).toBe(true);
    });

    await test.step("one wanders off, and rejoins", async () => {
      await button(bo, "Whole run").click();
      await expect(bo.getByText("You are on your own")).toBeVisible();
      await expect(button(bo, "Run for real")).toBeHidden();
      const own = await bo.locator(".headline-sentence").innerText();
      await nextBeat(2);
      await inStep(ada);
      await expect(bo.locator(".headline-sentence")).toHaveText(own);
      await button(bo, "Rejoin").click();
      await inStep(bo);
    });

    await test.step("neither the presenter's reload nor the server's restart ends the class", async () => {
      await page.reload();
      await expect(button(page, /^2 following/)).toBeVisible();
      await server.stop();
      await expect(ada.getByText("Reconnecting").first()).toBeVisible();
      await server.resume();
      await expect(button(page, /^2 following/)).toBeVisible();
      await nextBeat(3);
      await inStep(...followers);
    });

    await page.keyboard.press("Escape");
    await button(page, "Share").click();
    await button(page, "End the class").click();
    for (const follower of followers) await expect(follower.getByText("The class has ended")).toBeVisible();
    expect(received.join()).toContain("scene");
    expect(received.join()).not.toContain(secret);
    for (const follower of followers) await follower.context().close();
  } finally {
    await server.stop();
  }
});

test("without --share the page says how far a link goes", async ({ page }) => {
  await page.goto("./");
  await button(page, "Share").click();
  await expect(page.getByText("This link works only on this computer")).toBeVisible();
  await expect(button(page, "Open a room")).toBeHidden();
});
