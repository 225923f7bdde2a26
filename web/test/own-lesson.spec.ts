// A lecturer writes a lesson, keeps it, and gives it to a class.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import type { Shown } from "../src/room/shown";
import { parseAddress } from "../src/state/address";
import { choice, press, test } from "./class";
import { choose } from "./editor";
import { save } from "./export";
import { expect } from "./fixture";
import { button, copied, downloaded, drawn } from "./page";
import { openProgram, race } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const markup = '<img src=x onerror="alert(1)"> & more';
const field = (page: Page, name: string) => page.getByRole("dialog").getByRole("textbox", { name, exact: true });

test("a lesson is written in the page, and opens from its link and from its file", async ({ page }) => {
  await openProgram(page, race, "var=n");
  await button(page, /^Lessons/).click();
  await button(page, "Make your own course").click();
  await button(page, "Write a lesson").click();
  await expect(field(page, "Program")).toHaveValue(race);
  await field(page, "Program").fill("def (");
  await expect(page.getByRole("alert")).toContainText("Slide 1 cannot be shown");
  await field(page, "Program").fill(race);
  const words = {
    "Title of the lesson": "Two takers",
    Question: "What is left?",
    "Choice A": "97",
    "Reason for A": markup,
    "Choice B": "98",
    Caption: markup,
    "Something to try": "Add a lock.",
  };
  for (const [name, text] of Object.entries(words)) await field(page, name).fill(text);
  await page.getByRole("radio", { name: "Right answer: B" }).check();
  await button(page, "Add a slide").click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Python" }).last().selectOption("3.14t");
  await button(page.getByRole("dialog"), "中文").click();
  await field(page, "Caption").last().fill("没有 GIL 也一样");
  await field(page, "Question").fill("还剩多少？");
  await expect(page.getByRole("alert")).toBeHidden();
  const file = await readFile(await (await downloaded(page, () => button(page, "Save as a file").click())).path());
  const link = await copied(page, "Copy a link for students");

  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("What is left?")).toBeVisible();
  await choice(page, 0).click();
  await expect(page.locator(".quiz-why")).toHaveText(markup);
  await button(page, "中文").click();
  await expect(page.getByText("还剩多少？")).toBeVisible();
  await button(page, "EN").click();
  for (const caption of [markup, "没有 GIL 也一样"]) {
    await button(page, "Next").click();
    await expect(page.locator(".step-caption")).toHaveText(caption);
  }
  await expect(page).toHaveURL(/var=n.*step=slide-2/);
  await page.reload();
  await expect(page.locator(".step-foot")).toContainText("Python 3.14t");
  await button(page, "Next").click();
  await expect(page.getByText("Add a lock.")).toBeVisible();
  await expect(button(page, "Finish")).toBeVisible();
  await expect(page.getByRole("group", { name: "Settings" }).getByRole("button", { name: /^Download/ })).toBeVisible();
  await expect(button(page, "Run for real")).toHaveCount(0);

  await page.goto(pathToFileURL(await save(page, "Lesson")).href);
  await choice(page, 0).click();
  await expect(page.locator(".quiz-why")).toHaveText(markup);
  await button(page, "Next").click();
  await expect(page.locator(".step-caption")).toHaveText(markup);
  await expect(page.locator(".lesson-code")).toContainText("threading");
  await drawn(page);

  await page.goto("./");
  await choose(page.getByRole("banner"), "course.json", file);
  await button(page, "Present this course").click();
  await expect(page.locator(".present .quiz")).toContainText("What is left?");
  await press(page, "PageDown", "answer");
  await expect(page.locator(".quiz-choice.right")).toContainText("98");
  await press(page, "PageDown", "slide-1");
  await expect(page.locator(".present-caption")).toHaveText(markup);
  await drawn(page);
});

test("a class votes on the lecturer's own lesson, and follows its slides in its own language", async ({
  page,
  lecture,
}) => {
  const own = {
    title: "Two takers",
    program: race,
    question: {
      text: "What is left?",
      choices: [{ text: "97", why: "One write is lost." }, { text: "98" }],
      answer: 1,
    },
    slides: [{ caption: { en: "Both read 100.", zh: "两个线程都读到了 100。" } }],
  };
  const parts = [
    { lesson: "takers", own },
    { link: "lesson=convoy", title: "Not for the class yet" },
  ];
  const course = Buffer.from(JSON.stringify({ course: 2, parts })).toString("base64url");
  const frames: string[] = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => frames.push(payload.toString())));
  await lecture.open(page, `lesson=takers&course=${course}`);
  const [ada] = await lecture.join();
  await press(page, "p", "question");
  await choice(ada, 0).click();
  await expect(page.getByText("1 vote", { exact: true })).toBeVisible();
  await expect(ada.getByText("Two takers")).toHaveCount(0);
  await press(page, "PageDown", "answer");
  await expect(ada.locator(".quiz-why")).toHaveText("One write is lost.");
  await press(page, "PageDown", "slide-1");
  await expect(ada.getByRole("heading", { level: 1 })).toHaveText("Two takers");
  await button(ada, "中文").click();
  await expect(ada.locator(".headline-sentence")).toHaveText("两个线程都读到了 100。");
  await drawn(ada);

  const scene = (JSON.parse(frames.findLast((frame) => frame.includes('"scene"')) ?? "{}") as { scene: Shown }).scene;
  const sent = Buffer.from(parseAddress(scene.address).course ?? "", "base64url").toString();
  expect(sent).toContain("Two takers");
  expect(sent).not.toContain("Not for the class yet");
});
