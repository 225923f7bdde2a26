// Takes the manual's pictures: the first screen, and a program at a lost update.
import { resolve } from "node:path";
import { launch } from "../test/chromium";
import compile from "../test/compile";
import { Server } from "../test/server";

const pictures = resolve(import.meta.dirname, "../../docs/pictures");

compile();
const server = await Server.start();
const browser = await launch();
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 760 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await page.goto(server.url);
  await page.locator('.lanes[data-ready="true"]').waitFor();
  await page.waitForTimeout(500);
  await page.screenshot({ path: `${pictures}/page.png` });

  await page.setViewportSize({ width: 1360, height: 800 });
  await page.getByRole("button", { name: "Your Python", exact: true }).click();
  await page.getByRole("button", { name: /^A lost update/ }).click();
  await page.getByRole("button", { name: /^took 30/ }).click();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `${pictures}/program.png` });
} finally {
  await browser.close();
  await server.stop();
}
