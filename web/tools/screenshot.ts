// Takes the manual's pictures: the page as it opens, paused at a failed wake-up, and a program at a lost update.
import { resolve } from "node:path";
import type { Lesson } from "../src/wire";
import { launch } from "../test/chromium";
import compile from "../test/compile";
import { Server } from "../test/server";

const maxSteps = 40;
const pictures = resolve(import.meta.dirname, "../../docs/pictures");

compile();
const server = await Server.start();
const browser = await launch();
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 900 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  const lesson = (await (await fetch(`${server.url}api/lessons/thrashing`)).json()) as Lesson;
  const { from_ns = 0, to_ns = 0 } = lesson.variants[0]?.view ?? {};
  await page.goto(`${server.url}#lesson=thrashing&at=${from_ns + (to_ns - from_ns) * 0.4}`);
  await page.getByText("Speed against one thread").waitFor();
  for (let step = 0; !/woke.*but/.test(await page.locator(".why-line").innerText()); step++) {
    if (step === maxSteps) throw new Error("no failed wake-up follows the middle of the opening view");
    await page.keyboard.press("ArrowRight");
    await page.waitForTimeout(400);
  }
  const summary = await page.locator(".summary").boundingBox();
  const clip = { x: 0, y: 0, width: 1360, height: (summary?.y ?? 0) + (summary?.height ?? 0) + 14 };
  await page.screenshot({ path: `${pictures}/page.png`, clip });

  await page.setViewportSize({ width: 1360, height: 800 });
  await page.getByRole("button", { name: "Your Python" }).click();
  await page.getByRole("button", { name: /^A lost update/ }).click();
  await page.getByRole("button", { name: /^took 30/ }).click();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `${pictures}/program.png` });
} finally {
  await browser.close();
  await server.stop();
}
