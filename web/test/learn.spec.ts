// A student alone, from the first screen to the end of a lesson.
import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { Beat, Lesson, LessonEntry } from "../src/wire";
import { choice } from "./class";
import { choose } from "./editor";
import { exported } from "./export";
import { expect, test } from "./fixture";
import {
  address,
  boxOf,
  button,
  cutShort,
  drawn,
  figure,
  lessonOf,
  picture,
  reload,
  shown,
  slideDrawn,
  type,
  violations,
  visit,
} from "./page";
import { code, openProgram, output, race } from "./program";

test.use({ allControls: false, contextOptions: { reducedMotion: "reduce" } });

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const caption = (page: Page) => page.locator(".step-caption");
const steps = (page: Page) => page.getByRole("navigation", { name: "Steps of the lesson" });
const learn = (page: Page) => page.getByRole("link", { name: /^Learn/ });

async function entries(page: Page): Promise<LessonEntry[]> {
  return (await (await page.request.get("api/lessons")).json()) as LessonEntry[];
}

/** The first slide of the course that has what a test needs. */
async function slideWith(page: Page, has: (beat: Beat, lesson: Lesson) => unknown): Promise<[Lesson, Beat]> {
  for (const { id } of await entries(page)) {
    const lesson = await lessonOf(page, id);
    const beat = lesson.beats.find((beat) => has(beat, lesson));
    if (beat) return [lesson, beat];
  }
  throw new Error("no slide has that");
}

test("the first screen says what the GIL is, plays, and leads on", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto("./");
  await drawn(page);
  await expect(page.getByText("global interpreter lock")).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Ways to start" })).toBeInViewport({ ratio: 1 });
  await button(page, "Pause").click();
  expect(await violations(page)).toEqual([]);

  const thrashing = await picture(page);
  await button(page, "Priority inversion").click();
  await expect.poll(() => picture(page)).not.toBe(thrashing);
  await reload(page);
  await expect(button(page, "Priority inversion")).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expect(button(page, "Thrashing").first()).toHaveAttribute("aria-pressed", "true");
  expect(address(page)).toEqual({});

  await button(page, /^Paste your Python/).click();
  await page.getByRole("dialog").getByRole("textbox").fill("print(6 * 7)");
  await page.keyboard.press("Control+Enter");
  await expect(output(page)).toHaveText(["42"]);
  await expect.poll(() => address(page).subjects).toHaveLength(1);
  await page.goBack();
  await learn(page).click();
  await expect
    .poll(() => address(page))
    .toEqual({ lesson: (await entries(page))[0]?.id, slide: "question", alone: true });
});

test("a lesson goes from its question to its sandbox, and is remembered", async ({ page }) => {
  const lesson = await lessonOf(page, "lost-update");
  const { question, beats } = lesson;
  const wrong = question.answer === 0 ? 1 : 0;
  await page.goto("./#lesson=lost-update");

  await test.step("a wrong choice gets its reason, and nothing tells the answer", async () => {
    await choice(page, wrong).click();
    await expect(page.locator(".quiz-why")).toHaveText([shown(question.choices[wrong]?.why)]);
    await page.reload();
    await expect(page.locator(".quiz-why")).toHaveCount(1);
    await expect(page.locator(".quiz-choice.right, .lanes, .prose")).toHaveCount(0);
    await choice(page, question.answer).click();
    await expect(page.getByText("That is right.")).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });

  await test.step("each slide has its caption, its figures and its address", async () => {
    for (const beat of beats) {
      await page.keyboard.press("ArrowRight");
      await expect(caption(page)).toHaveText(shown(beat.caption));
      await expect(page.locator(".slide-figures dd")).toHaveText(beat.figures.map(({ text }) => text));
      await expect(page).toHaveURL(new RegExp(`step=${beat.id}$`));
    }
    await slideDrawn(page);
    expect(await violations(page)).toEqual([]);
    await page.goBack();
    await expect(caption(page)).toHaveText(shown(beats.at(-2)?.caption));
    await page.reload();
    await expect(caption(page)).toHaveText(shown(beats.at(-2)?.caption));
  });

  await test.step("the first screen goes on from there", async () => {
    await page.goto("./");
    await expect(learn(page)).toContainText(lesson.title.en);
    await learn(page).click();
    await expect(caption(page)).toHaveText(shown(beats.at(-2)?.caption));
  });

  await steps(page).getByRole("link", { name: "Explanation" }).click();
  await expect(page.locator(".prose")).toContainText(shown(lesson.explanation).split("\n")[0] ?? "missing");
  await button(page, "Next").click();
  const exercise = page.getByRole("region", { name: "Try this" });
  await expect(exercise).toContainText(shown(lesson.try?.[0]?.text));
  await expect(exercise).not.toContainText(shown(lesson.try?.[0]?.answer));
  await button(exercise, "Show the answer").click();
  await expect(exercise).toContainText(shown(lesson.try?.[0]?.answer));
  await button(page, "Next").click();
  await expect(page.locator(".challenge-card")).toHaveCount(lesson.challenges?.length ?? -1);
  await page.locator(".challenge-card").first().click();
  await page.getByRole("link", { name: /^Back to/ }).click();
  await expect(title(page)).toHaveText(lesson.title.en);

  await button(page, /^Lessons/).click();
  await expect(page.locator(".gallery-card", { hasText: lesson.title.en })).toContainText("Done");
  await expect(page.getByText(/Lessons done: 1 of/)).toBeVisible();
  await button(page, "Forget my progress").click();
  await expect(page.getByText(/Lessons done/)).toBeHidden();
});

test("a slide plays once, rests on its whole picture, and plays again", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const [beat] = (await lessonOf(page, "countdown")).beats;
  const { from_ns = 0, to_ns = 0 } = beat?.view ?? {};
  await visit(
    page,
    `lesson=countdown&step=${beat?.id ?? ""}&view=${from_ns}-${to_ns}&play=loop&speed=${(to_ns - from_ns) / 1e9}`,
  );
  for (let round = 0; round < 2; round++) {
    await expect(page.getByText("Play it again")).toBeVisible();
    await button(page, "Play").click();
    await expect(page.getByText("Play it again")).toBeHidden();
  }
});

test("a link by a slide's number opens that slide, wherever it has moved", async ({ page }) => {
  const [lesson, beat] = await slideWith(page, (beat, { beats }) => beat.number && beats[beat.number - 1] !== beat);
  await visit(page, `lesson=${lesson.id}&beat=${beat.number ?? 0}`);
  await expect(page.locator(".present-caption")).toHaveText(shown(beat.caption));
  await expect.poll(() => address(page).slide).toBe(beat.id);
});

test("a slide of two variants is presented, reloaded and exported as two", async ({ page }) => {
  const [lesson, beat] = await slideWith(page, ({ beside }) => beside);
  await page.goto(`./#lesson=${lesson.id}&step=${beat.id}`);
  await drawn(page, 2);
  const svg = await exported(page, "SVG");
  for (const { id, label } of lesson.variants) {
    if (id === beat.variant || id === beat.beside) expect(svg).toContain(label.en);
  }
  await page.keyboard.press("Escape");
  await page.keyboard.press("p");
  await reload(page);
  await expect(page.locator(".present-caption")).toHaveText(shown(beat.caption));
  await drawn(page, 2);
  await page.goBack();
  await expect(caption(page)).toHaveText(shown(beat.caption));
  await steps(page).getByRole("link", { name: "Try it" }).click();
  await drawn(page, 1);
});

test("the listing of a variant of steps is marked, and follows the language", async ({ page }) => {
  const variantOf = (beat: Beat, { variants }: Lesson) => variants.find(({ id }) => id === beat.variant);
  const [lesson, beat] = await slideWith(page, (beat, lesson) => {
    const variant = variantOf(beat, lesson);
    return variant?.lines && variant.listing.zh !== variant.listing.en;
  });
  const variant = variantOf(beat, lesson);
  const middle = Math.round((beat.view.from_ns + beat.view.to_ns) / 2);
  await visit(page, `lesson=${lesson.id}&variant=${beat.variant}&at=${middle}`);
  const marked = Number(await page.locator(".lesson-code .listing-row[data-status]").first().getAttribute("data-line"));
  expect(Object.values(variant?.lines ?? {})).toContain(marked);
  await button(page, "中文").click();
  await expect(page.locator(".listing-code")).toHaveText(variant?.listing.zh ?? "missing");
});

test("a lesson's program has its comments in the reader's language, also after a change", async ({ page }) => {
  const variant = (await lessonOf(page, "lost-update")).variants[0];
  const comments = variant?.listing.zh?.match(/#.*\p{Script=Han}.*/gu) ?? ["missing"];
  await visit(page, "lesson=lost-update");
  await page.locator(".constant button").last().click();
  await expect(page.getByText("Changed", { exact: true })).toBeVisible();
  // The run is longer now, and the view still has all of it.
  await expect.poll(() => address(page).subjects && !address(page).view).toBe(true);
  await button(page, "中文").click();
  for (const comment of comments) await expect(page.locator("pre.listing-code")).toContainText(comment);
});

test("a learner has few controls, each explained, and the choice of all is remembered", async ({ page }) => {
  await visit(page, "lesson=countdown");
  const further = page
    .getByRole("tab")
    .or(page.getByRole("combobox", { name: "Machine" }))
    .or(page.locator("option[value=unsafe]"));
  await expect(figure(page, "Time")).toBeVisible();
  await expect(further).toHaveCount(0);

  const cores = page.locator(".controls .term", { hasText: "Cores" });
  await cores.hover();
  await expect(page.getByRole("tooltip")).toContainText("one thread at a time");
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toBeHidden();
  await cores.focus();
  await expect(cores).toHaveAccessibleDescription(/one thread at a time/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();

  await button(page, "More controls").click();
  await page.reload();
  await expect(page.getByRole("tab", { name: "Sweep" })).toBeVisible();
  await expect(page.locator(".host")).toHaveCount(0);
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.locator(".host")).toBeVisible();
  await button(page, "Fewer controls").click();
  await expect(further).toHaveCount(0);
});

test("a program's constants are controls, which Back undoes, and can be swept", async ({ page }) => {
  await openProgram(page, "TURNS = 2  # how many\nLOUD = False\nprint(TURNS, LOUD)\n");
  await button(page, "Increase TURNS").dblclick();
  await expect(output(page)).toHaveText(["4 False"]);
  await expect(code(page)).toHaveValue(/^TURNS = 4 {2}# how many\n/);
  await expect.poll(() => address(page).subjects).toHaveLength(1);
  await reload(page);
  await page.getByRole("combobox", { name: "LOUD" }).selectOption("True");
  await expect(output(page)).toHaveText(["4 True"]);
  await reload(page);
  await page.goBack();
  await expect(output(page)).toHaveText(["4 False"]);
  await type(page, "TURNS", "1; print(0)");
  await expect(page.getByRole("alert")).toContainText("TURNS must be a number");

  await button(page, /^More tools/).click();
  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.locator(".sweep-form button[type=submit]").click();
  await expect.poll(() => address(page).sweep?.axes).toEqual([{ setting: "TURNS", text: "1, 2, 4, 8" }]);
  await expect(page.getByRole("tabpanel").locator("tbody tr")).toHaveCount(4);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("each picture is near the top, Next is under the thumb, and a tap explains a term", async ({ page }) => {
    const nearTheTop = async (where: string) => {
      await slideDrawn(page);
      expect((await boxOf(page.locator(".tracks"))).y, where).toBeLessThan(844 / 2);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(390);
    };
    await page.goto("./");
    await nearTheTop("the first screen");
    await page.goto("./#lesson=bytecode");
    for (const beat of (await lessonOf(page, "bytecode")).beats) {
      await expect(button(page, "Next")).toBeInViewport({ ratio: 1 });
      await button(page, "Next").tap();
      await expect(caption(page)).toHaveText(shown(beat.caption));
      await nearTheTop(beat.id);
    }
    await steps(page).getByRole("link", { name: "Try it" }).tap();
    await page.locator(".controls .term", { hasText: "Cores" }).tap();
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
  });

  test("no hint is cut short, in a program or a recording", async ({ page }) => {
    await openProgram(page, race);
    await expect(page.getByText("Click a line")).toBeVisible();
    expect(await cutShort(page)).toEqual([]);
    const file = new URL("../../trace/diagnosis/testdata/format1/convoy-3.13.gil.gz", import.meta.url);
    await choose(page.getByRole("banner"), "convoy.gil", gunzipSync(await readFile(file)));
    await expect(page.getByRole("tab", { name: "Blame", selected: true })).toBeVisible();
    await drawn(page);
    expect(await cutShort(page)).toEqual([]);
  });
});
