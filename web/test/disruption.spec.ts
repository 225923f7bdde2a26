import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import type { Lesson } from "../src/wire";
import { choice, Lecture, press, test } from "./class";
import { binary } from "./compile";
import { expect } from "./fixture";
import { button, drawn, shown, slideDrawn } from "./page";
import { Server } from "./server";

// A still picture leaves the processor to the several pages of a test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const says = (page: Page, text: string | RegExp) => expect(page.getByText(text).first()).toBeVisible();
const tally = (page: Page) => page.locator(".quiz-tally");
const oneForB = ["0 · 0%", "1 · 100%", "0 · 0%"];

async function vote(page: Page, index: number): Promise<void> {
  await choice(page, index).click();
  await says(page, "You have voted");
}

test("a closed tab's room resumes on its slide, and only one tab leads it", async ({ page, context, lecture }) => {
  await lecture.open(page, "lesson=countdown");
  const [ada] = await lecture.join();
  await press(page, "p", "question");
  await vote(ada, 1);
  await press(page, "PageDown", "answer");
  await page.close();
  await says(ada, "The presenter is reconnecting");

  const again = await context.newPage();
  await again.goto(lecture.server.presenterUrl);
  await expect(tally(again)).toHaveText(oneForB);
  await says(ada, "Following the presenter");

  const other = await context.newPage();
  await other.goto(`${lecture.server.url}#lesson=convoy`);
  await says(other, "this tab does not lead it");
  await expect(tally(ada)).toHaveText(oneForB);
  await button(other, "Lead it from here").click();
  await expect(tally(other)).toHaveText(oneForB);
  await says(again, "this tab does not lead it");
  await expect(other).toHaveURL(/lesson=countdown/);
  await press(other, "PageDown", 1);
  await slideDrawn(ada);
});

test("last week's room does not resume", async ({ page, context, lecture }) => {
  await lecture.open(page);
  await page.close();
  const later = await context.newPage();
  await later.clock.setFixedTime(Date.now() + 7 * 24 * 3600 * 1000);
  await later.goto(lecture.server.presenterUrl);
  await drawn(later);
  await button(later, "Share").click();
  await expect(button(later, "Open a room")).toBeVisible();
  await expect(button(later, "Lead it from here")).toHaveCount(0);
});

test("a revealed vote stays closed and keeps its tally, over other lessons and a restart", async ({
  page,
  lecture,
}) => {
  await lecture.open(page, "lesson=countdown");
  const [ada] = await lecture.join();
  const [bo] = await lecture.join();
  await press(page, "p", "question");
  await vote(ada, 1);
  await vote(bo, 0);
  await press(page, "PageDown", "answer");
  const result = ["1 · 50%", "1 · 50%", "0 · 0%"];
  await expect(tally(page)).toHaveText(result);
  await bo.close();

  await page.keyboard.press("Escape");
  await press(page, "p", "answer");
  await press(page, "PageUp", "question");
  await expect(button(page, "Open the vote again")).toBeVisible();
  await expect(choice(ada, 0)).toBeDisabled();

  const goBack = async (restart: boolean) => {
    await page.goto(`${lecture.server.url}#lesson=convoy&beat=question`);
    await says(ada, "An echo server answers");
    await vote(ada, 0);
    if (restart) await lecture.restart();
    await says(page, /^1 vote$/);
    await page.goto(`${lecture.server.url}#lesson=countdown&beat=answer`);
    for (const screen of [page, ada]) await expect(tally(screen)).toHaveText(result);
    await expect(choice(ada, 1)).toHaveAttribute("aria-pressed", "true");
  };
  await goBack(false);
  await goBack(true);

  await press(page, "PageUp", "question");
  await button(page, "Open the vote again").click();
  await says(ada, "You have voted");
  await says(page, /^1 vote$/);
});

test("a vote is called sent only once the room has it", async ({ page, lecture }) => {
  await lecture.open(page, "lesson=countdown");
  const [ada, phone] = await lecture.join();
  await press(page, "p", "question");
  await says(ada, "Choose your prediction");

  await phone.cut();
  await choice(ada, 0).click();
  await says(ada, "not sent yet");
  await says(page, "0 votes");
  phone.mend();
  await says(ada, "You have voted");
  await says(page, /^1 vote$/);

  phone.silence();
  await choice(ada, 1).click();
  await says(ada, "not sent yet");
  await says(ada, "You have voted");

  await phone.cut();
  await choice(ada, 2).click();
  await press(page, "PageDown", "answer");
  await expect(tally(page)).toHaveText(oneForB);
  phone.mend();
  await says(ada, "was not counted");
  await expect(tally(ada)).toHaveText(oneForB);
});

test("a vote outlasts its tab and a restart, and so does the end of the class", async ({ page, lecture }) => {
  await lecture.open(page, "lesson=countdown");
  const [first, phone] = await lecture.join();
  await press(page, "p", "question");
  await vote(first, 1);
  await first.close();
  await lecture.restart();
  await says(page, "0 votes");
  const ada = await phone.scan(lecture.address.toLowerCase());
  await expect(choice(ada, 1)).toHaveAttribute("aria-pressed", "true");
  await says(ada, "You have voted");
  await says(page, /^1 vote$/);

  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  await lecture.server.stop();
  await button(page, "End the class").click();
  await lecture.server.resume();
  await says(ada, "The class has ended");

  await lecture.restart();
  const [late] = await lecture.join();
  await says(late, "The class has ended");
  await page.close();
  await lecture.restart();
  await ada.reload();
  await says(ada, "The class has ended");
});

test("a student reads no answer early, is told of each vote, and keeps Rejoin", async ({ page, request, lecture }) => {
  const lesson = (await (await request.get("api/lessons/countdown")).json()) as Lesson;
  await lecture.open(page, "lesson=countdown");
  await says(page, "The class sees only this lesson's question");
  const [ada] = await lecture.join();
  const secretKept = async () => {
    for (const words of [lesson.title.en, lesson.look.en]) expect(await ada.content()).not.toContain(words);
  };
  const onlyQuestion = async () => {
    await says(ada, shown(lesson.question.text));
    await expect(ada.locator(".lanes, .figures, .lesson-bar, .quiz-choice.right")).toHaveCount(0);
    await expect(button(ada, "Share")).toBeDisabled();
    await secretKept();
  };
  await onlyQuestion();

  await press(page, "p", "question");
  await page.keyboard.press("Escape");
  await page.getByRole("group", { name: "Variants" }).getByRole("button").nth(1).click();
  await drawn(page);
  await onlyQuestion();
  await button(ada, "Explore").click();
  await onlyQuestion();
  await button(ada, /^Lessons/).click();
  await expect(ada.locator(".gallery-card").first()).toBeVisible();
  await secretKept();
  await ada.keyboard.press("Escape");

  await button(page, "Show them everything").click();
  await says(ada, "You are on your own");
  await says(ada, lesson.title.en);
  await drawn(ada);

  await ada.locator(".brand").click();
  await expect(ada.getByRole("navigation", { name: "Ways to start" })).toBeVisible();
  await page.goto(`${lecture.server.url}#lesson=convoy&beat=question`);
  await says(ada, "A vote is open");
  await button(ada, "Rejoin").click();
  await vote(ada, 0);
  await says(page, /^1 vote$/);
});

test("a served recording returns after a restart, for the presenter and the room", async ({ page, browser }, info) => {
  const file = info.outputPath("app.gil");
  execFileSync(binary, ["run", "countdown", "-o", file]);
  const lecture = new Lecture(await Server.start("--share", file), browser);
  try {
    await lecture.open(page);
    const [ada] = await lecture.join();
    await drawn(ada);
    await lecture.server.stop();
    for (const screen of [page, ada]) await says(screen, /Reconnecting/i);
    await lecture.server.resume();
    for (const screen of [page, ada]) {
      await expect(screen.getByText(/Reconnecting/i)).toHaveCount(0);
      await drawn(screen);
      await screen.reload();
      await drawn(screen);
      await expect(screen.getByText("does not hold")).toHaveCount(0);
    }
  } finally {
    await lecture.close();
  }
});
