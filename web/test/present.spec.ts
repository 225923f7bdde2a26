import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { isWords } from "../src/state/address";
import type { Lesson, LessonEntry } from "../src/wire";
import { expect, test } from "./fixture";
import { button, copied, downloaded, drawn, reload, shown, slideDrawn, visit } from "./page";

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const caption = (page: Page) => page.locator(".present-caption");

test("a clicker goes through a lesson and on to the next, and a link restores a beat", async ({ page, request }) => {
  const lesson = (await (await request.get("api/lessons/thrashing")).json()) as Lesson;
  await visit(page);
  await page.keyboard.press("p");
  await expect(page.getByText(shown(lesson.question.text))).toBeVisible();
  await expect(page.getByText("(the answer)")).toHaveCount(0);
  await page.keyboard.press("PageDown");
  await expect(page.getByText("(the answer)")).toHaveCount(1);

  for (const beat of lesson.beats) {
    await page.keyboard.press("ArrowRight");
    await expect(caption(page)).toHaveText(shown(beat.caption));
  }
  const last = await caption(page).innerText();
  await page.keyboard.press("PageDown");
  await expect(title(page)).not.toHaveText(lesson.title.en);
  await page.keyboard.press("PageUp");
  await expect(caption(page)).toHaveText(last);
  await reload(page);
  await expect(caption(page)).toHaveText(last);

  await expect(page.locator(".lesson-code")).toBeHidden();
  await page.keyboard.press("c");
  await expect(page.locator(".lesson-code")).toContainText("import");

  await page.keyboard.press("b");
  await expect(page.locator(".present-cover.blank")).toBeVisible();
  await page.keyboard.press("b");
  await expect(page.locator(".present-cover")).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tablist")).toBeVisible();
});

/** Runs in the page. Lists what is wrong with the slide. */
function flaws({ smallestText, pictureShare }: { smallestText: number; pictureShare: number }): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  // The text of a drawing is scaled with it.
  const sizeOf = (element: Element) =>
    parseFloat(getComputedStyle(element).fontSize) *
    (element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1);
  const small = all("main *").filter(
    (element) =>
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim()) &&
      element.checkVisibility() &&
      sizeOf(element) < smallestText,
  );
  const cut = all(
    ".present, .present-title > *, .present-caption, .slide-data, .present-question, .python, .timeline-scroller",
  ).filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      (element.scrollHeight > element.clientHeight + 4 || element.scrollWidth > element.clientWidth + 4),
  );
  const low = all(".tracks").filter((picture) => picture.clientHeight < pictureShare * innerHeight);
  return [
    ...small.map((element) => `text of ${sizeOf(element).toFixed(1)} px: ${element.textContent}`),
    ...cut.map((element) => `cut off: ${element.className}`),
    ...low.map((picture) => `picture only ${picture.clientHeight} px high`),
  ];
}

const settles = expect.configure({ soft: true, timeout: 3000 });

const screens = [
  { width: 1920, height: 1080, smallestText: 24, pictureShare: 0.6 },
  { width: 1024, height: 768, smallestText: 16, pictureShare: 0.6 },
];

for (const [locale, screen] of ["en-GB", "zh-CN"].flatMap((locale) => screens.map((one) => [locale, one] as const))) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: screen.width, height: screen.height } });
    test(`every slide fits ${screen.width}×${screen.height}, with large text and a tall picture`, async ({
      page,
      request,
    }) => {
      test.slow();
      await page.emulateMedia({ reducedMotion: "reduce" });
      const lessons = (await (await request.get("api/lessons")).json()) as LessonEntry[];
      await page.goto(`./#lesson=${lessons[0]?.id ?? ""}&beat=question`);
      for (const { id } of lessons) {
        const { beats } = (await (await request.get(`api/lessons/${id}`)).json()) as Lesson;
        for (const slide of ["question", "answer", ...beats.map(({ id }) => id)]) {
          await expect(page).toHaveURL(new RegExp(`lesson=${id}&.*beat=${slide}`));
          await (isWords(slide) ? expect(page.locator(".quiz")).toBeVisible() : slideDrawn(page));
          // The lanes fit their room a frame after the figures beside them have arrived.
          await settles.poll(() => page.evaluate(flaws, screen), `${id}, ${slide}`).toEqual([]);
          await page.keyboard.press("PageDown");
        }
      }
    });
  });
}

test("a lecturer's own course is kept as a link and as a file", async ({ page }) => {
  const words = "<b>一个核心</b> & no fight";
  const openEditor = async () => {
    await button(page, /^Lessons/).click();
    await button(page, "Make your own course").click();
  };
  await visit(page, "lesson=thrashing&variant=one-core");
  await openEditor();
  await page.getByRole("combobox", { name: "Add a lesson…" }).selectOption("convoy");
  await page.locator(".course summary").click();
  await page.getByRole("textbox", { name: "Caption 1" }).fill("My own beat");
  await button(page, "Add what is on the timeline").click();
  await page.getByRole("textbox", { name: "Title" }).fill("Warm-up");
  await page.getByRole("textbox", { name: "Caption", exact: true }).fill(words);
  await button(page, "Move earlier").last().click();
  const link = await copied(page, "Copy the course's link");
  const download = await downloaded(page, () => button(page, "Save as a file").click());
  const buffer = await readFile(await download.path());

  const giveTheCourse = async () => {
    await expect(title(page)).toHaveText("Warm-up");
    await expect(caption(page)).toHaveText(words);
    await drawn(page);
    for (let i = 0; i < 3; i++) await page.keyboard.press("PageDown");
    await expect(caption(page)).toHaveText("My own beat");
    await expect(page.getByText("2 / 2")).toBeVisible();
  };
  await page.goto("about:blank");
  await page.goto(link);
  await giveTheCourse();

  await visit(page);
  await openEditor();
  const input = page.getByRole("dialog").locator("input[type=file]");
  await input.setInputFiles({ name: "course.json", mimeType: "application/json", buffer: Buffer.from('{"course":1}') });
  await expect(page.getByRole("alert")).toContainText("parts");
  await input.setInputFiles({ name: "course.json", mimeType: "application/json", buffer });
  await button(page, "Present this course").click();
  await giveTheCourse();
});

test("a stored link that holds a slide's former steps opens that slide, and one with other steps keeps them", async ({
  page,
  request,
}) => {
  const { beats } = (await (await request.get("api/lessons/countdown")).json()) as Lesson;
  const captionOf = (number: number) => shown(beats.find((beat) => beat.number === number)?.caption ?? { en: "none" });
  const twoThreads = "f=1&m=1&x=ePkQT-teGniflOcXZYMdBfWPESH_IMWiGSwSY2sBAQAA__-JMkGR&lesson=countdown";
  await visit(page, `${twoThreads}&beat=2`);
  await expect(caption(page)).toHaveText(captionOf(2));

  await visit(page, `${twoThreads}&beat=4`);
  await expect(page).toHaveURL(/beat=python-2/);
  await expect(caption(page)).not.toHaveText(captionOf(4));
});
