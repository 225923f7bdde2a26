// Each run has one document, and no way of editing it loses what another did.
import type { Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import type { Parsed } from "../src/wire";
import { build, choose, enter, openBuild, save, start } from "./editor";
import { expect, test } from "./fixture";
import { address, button, drawn, reload, visit } from "./page";
import { Server } from "./server";

const cores = (page: Page) => page.locator(".controls").getByRole("textbox", { name: "Cores" });
const header = (page: Page) => page.getByRole("banner");

test("parts added while the form has an error reach the YAML, where the error can be corrected", async ({ page }) => {
  const { editor, yaml, group, status, runs } = await build(page);
  await button(editor, "Add a thread").click();
  await group("Thread worker").getByLabel("Kind of step").selectOption("repeat");
  await enter(page, group("Step 1: Repeat").locator("input").first(), "forever");
  await expect(status).toContainText("duration");
  await button(editor, "Add a thread").click();
  await expect(yaml).toHaveValue(/^# My notes.*# computes.*repeat: forever.*name: worker2/s);

  await yaml.fill(`${await yaml.inputValue()}duration: 1s\n`);
  await runs();
  await expect(group("Thread worker2")).toBeVisible();
  await expect(button(page, "4 threads")).toBeVisible();
});

test("a control builds on what was just typed, and leaves a faulty text alone", async ({ page }) => {
  const { yaml, runs } = await build(page);
  await yaml.fill(`${start}cores: 5 # typed\n`);
  await button(page, "Increase Cores").dispatchEvent("click");
  await expect(yaml).toHaveValue(/cores: 6 # typed/);

  const faulty = `${start}duration: [`;
  await yaml.fill(faulty);
  await page.getByRole("tab", { name: "Threads" }).click();
  await button(page, "Increase Cores").click();
  await expect(page.getByRole("alert")).toContainText("has an error on line");
  await button(page, "Show the error").click();
  await expect(yaml).toHaveValue(faulty);
  await button(page, "Discard the edit").click();
  await runs();
});

test("Save gives what is on the screen: at once, with an error, and without the server", async ({ page, request }) => {
  const server = await Server.start();
  try {
    const { group } = await build(page, server.url);
    const count = group("Thread hog").getByLabel("Count", { exact: true });
    await count.fill("3");
    expect((await save(page)).text).toMatch(/# computes\n +count: 3\n/);
    await expect(count).toBeFocused();
    await enter(page, count, "many");
    expect((await save(page)).text).toMatch(/# computes\n +count: many\n/);

    await server.stop();
    await count.fill("7");
    const { text } = await save(page);
    expect(text).toMatch(/# My notes\.\n# computes\n/);
    const { experiment } = (await (await request.post("api/parse", { data: text })).json()) as Parsed;
    expect(experiment.threads.map(({ count }) => count)).toEqual([7, 1]);
  } finally {
    await server.stop();
  }
});

test("a file keeps its own name and comments through Open, a reload and Back", async ({ page }) => {
  const second = "# Second.\nthreads:\n  - name: hog # same name\n    steps: [io: 5 ms]\n";
  const { editor, yaml } = await build(page);
  await choose(editor, "first.yaml", start.replace("My notes", "First"));
  await expect(yaml).toHaveValue(/First/);
  await choose(header(page), "second.yaml.txt", Buffer.from(`\ufeff${second}`, "utf16le"));
  await expect(button(page, "1 thread")).toBeVisible();
  await reload(page);
  await openBuild(page);
  await expect(yaml).toHaveValue(second);
  expect(await save(page)).toEqual({ name: "second.yaml", text: second });

  await page.goBack();
  await expect(yaml).toHaveValue(/^# First/);
  expect((await save(page)).name).toBe("first.yaml");
});

test("the file that serve was given keeps its name and comments, which a class does not see", async ({ page }) => {
  const path = test.info().outputPath("mine.yaml");
  await writeFile(path, start);
  const server = await Server.start(path, "--public-url", "http://127.0.0.1/");
  try {
    expect(await (await page.request.get(`${server.url}api/about`)).text()).not.toContain("My notes");
    await page.goto(server.presenterUrl);
    await expect((await openBuild(page)).yaml).toHaveValue(start);
    expect((await save(page)).name).toBe("mine.yaml");
  } finally {
    await server.stop();
  }
});

test("a reload keeps a text that has an error, and an experiment that is too long for a link", async ({ page }) => {
  const { yaml } = await build(page);
  await yaml.fill(`${start}oops`);
  await page.reload();
  await expect(yaml).toHaveValue(`${start}oops`);
  await expect(button(page, "Discard the edit")).toBeVisible();

  const steps = Array.from({ length: 4000 }, () => `increment: n${crypto.randomUUID()}`);
  await choose(header(page), "long.yaml", `cores: 5\nthreads: [steps: [${steps.join()}]]`);
  await expect(page.getByText("too long for a link")).toBeVisible();
  await page.reload();
  await expect(cores(page)).toHaveValue("5");
});

test("each run of a comparison has its own undo, which lasts when another is removed", async ({ page }) => {
  await visit(page, "lesson=thrashing&tab=compare");
  await button(page, "1 core").click();
  await button(page, "4 cores").click();
  await drawn(page, 3);
  const { editor, yaml } = await openBuild(page);
  const select = (index: number) => page.locator("button.track-name").nth(index).click();
  await select(0);
  await button(page, "Increase Cores").click();
  await select(2);
  await button(page, "Increase Cores").click();
  await select(1);
  await expect(yaml).toHaveValue(/cores: 1/);
  await expect(button(editor, "Undo")).toBeDisabled();
  await select(0);
  await button(editor, "Undo").click();
  await expect(page.locator(".track-name")).toHaveText([/Cores: 2/, /Cores: 1/, /Cores: 5/]);

  await select(2);
  await button(page, "Remove A").click();
  await button(editor, "Undo").click();
  await expect(page.locator(".track-name")).toHaveText([/1|One/, /4/]);
});

test("a thread gets its own steps back, in any variant and after a reload", async ({ page }) => {
  await visit(page, "lesson=refcount-race");
  const variant = button(page, "With the GIL");
  await variant.click();
  await expect(variant).toHaveAttribute("aria-pressed", "true");
  const work = page.getByRole("combobox", { name: "Kind of work" });
  await button(page, /^\d threads$/).click();
  await work.selectOption("sleeper");
  await expect(variant).toHaveAttribute("aria-pressed", "false");
  await reload(page);
  await button(page, /^\d threads$/).click();
  await expect(work).toHaveValue("sleeper");
  await work.selectOption("own");
  await expect(variant).toHaveAttribute("aria-pressed", "true");
});

test("fast presses all count, however slow the server is", async ({ page }) => {
  await visit(page, "lesson=timed-gil");
  await page.route(/api\/(yaml|parse)/, (route) => setTimeout(() => void route.continue(), 500));
  await button(page, "Increase Cores").click({ clickCount: 3 });
  await button(page, "Decrease Switch interval").evaluate((less: HTMLElement) => [1, 2, 3].map(() => less.click()));
  const { yaml } = await openBuild(page);
  await expect(yaml).toHaveValue(/cores: 5\nswitch_interval: 500us\n/);
});

test("the editor stands still while an edit reruns", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 1000 });
  const { editor, yaml, status, runs } = await build(page);
  await drawn(page);
  const saveButton = button(editor, "Save");
  await saveButton.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await saveButton.hover();
  // An observer that is added last sees each frame as it is painted.
  const tops = await saveButton.evaluateHandle((element) => {
    const seen: number[] = [];
    const observer = new ResizeObserver(() => seen.push(element.getBoundingClientRect().top));
    observer.observe(element.closest("main") ?? element);
    return seen;
  });
  const crowd = "threads: [{name: a, count: 6, steps: [python: 90ms]}, {name: b, steps: [native: 300ms]}]";
  for (const text of [crowd, "oops", "threads: [steps: [io: 1ms]]"]) {
    await yaml.evaluate((area: HTMLTextAreaElement, typed) => {
      area.value = typed;
      area.dispatchEvent(new Event("input"));
    }, text);
    await (text === "oops" ? expect(status).toContainText("error") : runs());
    await drawn(page);
  }
  const seen = await tops.jsonValue();
  expect(seen.length).toBeGreaterThan(2);
  expect(Math.max(...seen) - Math.min(...seen)).toBeLessThan(3);
});

test("an edit keeps the view only while that shows something", async ({ page }) => {
  const width = () => (address(page).view?.end ?? Infinity) - (address(page).view?.start ?? 0);
  await visit(page, "lesson=thrashing&view=1000000-1200000");
  await button(page, "Increase Cores").click();
  await drawn(page);
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.9");
  await expect.poll(width).toBeGreaterThan(10e6);
  await page.goBack();
  await expect(cores(page)).toHaveValue("3");
  expect(address(page).view).toEqual({ start: 1000000, end: 1200000 });

  const { yaml, runs } = await build(page, "./#lesson=timed-gil&view=0-100000000");
  await expect.poll(width).not.toBe(100e6);
  await yaml.fill("threads: [steps: [python: 1s]]");
  await runs();
  await expect.poll(width).toBe(Infinity);
});

test("Space plays and pauses after a button was clicked, and presses one that Tab reached", async ({ page }) => {
  await visit(page);
  await button(page, "Next lesson").first().click();
  await expect(page).toHaveURL(/lesson=priority-inversion/);
  await drawn(page);
  const title = await page.getByRole("heading", { level: 1 }).innerText();
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);

  await button(page, "Previous lesson").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(title);
});
