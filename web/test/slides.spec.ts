import type { Page } from "@playwright/test";
import type { Part } from "../src/state/course";
import { formatAddress } from "../src/state/address";
import { press } from "./class";
import { expect, test } from "./fixture";
import { address, button, drawn, reload, visit } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const caption = (page: Page) => page.locator(".present-caption");
const pack = (...parts: Part[]) => Buffer.from(JSON.stringify({ course: 1, parts })).toString("base64url");

async function linkOf(page: Page, lesson: string): Promise<string> {
  await visit(page, `lesson=${lesson}`);
  await expect(page).toHaveURL(/x=/);
  const { format, model, subjects } = address(page);
  await page.goto("about:blank");
  return formatAddress({ format, model, subjects });
}

async function leave(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/beat=/);
}

test("Present goes on from its last slide, after a reload, a real run or an edit", async ({ page }) => {
  await visit(page, "lesson=countdown&beat=two-threads");
  const words = await caption(page).innerText();
  await leave(page);
  await reload(page);
  await drawn(page, 2);
  await press(page, "p", 2);
  await expect(caption(page)).toHaveText(words);

  await leave(page);
  await button(page, "Run for real").click();
  await drawn(page, 3);
  await press(page, "p", 2);
  await expect(caption(page)).toHaveText(words);
  await drawn(page, 3);
  await press(page, "PageUp", 1);

  await leave(page);
  const [before] = address(page).subjects ?? [];
  await page.getByText("Eight threads, eight cores", { exact: true }).first().click();
  // One of the earlier timelines may still count as drawn.
  await expect.poll(() => address(page).subjects?.[0]).not.toEqual(before);
  await drawn(page);
  await expect(page.getByText("Eight threads, eight cores").first()).toBeVisible();
  await press(page, "p", "free");
  await press(page, "PageDown", 2);

  await leave(page);
  await visit(page, "lesson=convoy");
  await expect(page).toHaveURL(/x=.*lesson=convoy/);
  await press(page, "p", "question");
});

test("Present goes on from a course's own experiment", async ({ page }) => {
  const link = await linkOf(page, "countdown");
  const course = pack({ lesson: "convoy" }, { link, title: "Mine", caption: "My words" }, { lesson: "deadlock" });
  await page.goto(`./#lesson=deadlock&beat=question&part=2&course=${course}`);
  await expect(page.locator(".quiz")).toBeVisible();
  await press(page, "PageUp", "free");
  await leave(page);
  await press(page, "p", "free");
  await expect(title(page)).toHaveText("Mine");
  await expect(caption(page)).toHaveText("My words");
  await press(page, "PageDown", "question&part=2");
});

test("the clicker passes over parts that cannot be opened, with a warning", async ({ page }) => {
  const link = await linkOf(page, "countdown");
  const own = (title: string, link: string) => ({ link, title, caption: "" });
  const cut = link.slice(0, -20);
  const course = pack(
    own("Cut", cut),
    own("Sound", link),
    ...[own("Words", "hello"), own("Gone", "run=gone"), { lesson: "unknown" }],
    own("By hand", "lesson=countdown&variant=one"),
    own("Cut", cut),
  );
  const warning = page.getByRole("alert");
  await page.goto(`./#${cut}&beat=free&title=Cut&part=0&course=${course}`);
  await expect(title(page)).toHaveText("Sound");
  await expect(warning).toContainText("Part 1 cannot be opened");
  await page.keyboard.press("PageDown");
  await expect(title(page)).toHaveText("By hand");
  await expect(page.locator(".present-variant")).toHaveText("One thread");
  await expect(warning).toContainText("Parts 3, 4, 5, 7 cannot be opened");
  await page.keyboard.press("PageUp");
  await expect(title(page)).toHaveText("Sound");
});

test("the longest caption is shown whole at 1024×768", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  for (const words of ["Watch the lane. ".repeat(62), "请看这条泳道在等待。".repeat(100)]) {
    await visit(page, formatAddress({ lesson: "countdown", slide: 1, caption: words }));
    await expect(caption(page)).toHaveText(words);
    expect(await caption(page).evaluate((box) => box.scrollHeight - box.clientHeight)).toBeLessThan(4);
    await expect(page.locator(".lanes")).toBeInViewport({ ratio: 1 });
  }
});

test("P straight after Esc is not undone when full screen ends late", async ({ page }) => {
  await visit(page, "lesson=countdown");
  await press(page, "p", "question");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => (document.exitFullscreen = () => Promise.resolve()));
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/beat=/);
  await press(page, "p", "question");

  await page.evaluate(async () => {
    const ended = new Promise((resolve) => document.addEventListener("fullscreenchange", resolve));
    await Document.prototype.exitFullscreen.call(document);
    await ended;
  });
  await press(page, "PageDown", "answer");
});
