import { readFile } from "node:fs/promises";
import { build, enter, start } from "./editor";
import { expect, test } from "./fixture";
import { downloaded, violations } from "./page";

test("an edit in the form reaches the YAML, with its comments, and the link", async ({ page }) => {
  const { yaml, group } = await build(page);
  await enter(page, group("Thread hog").getByLabel("Count", { exact: true }), "3");
  await expect(yaml).toHaveValue(/^# My notes\.\n.*name: hog # computes\n {4}count: 3\n/s);
  await expect(async () => {
    const opened = await page.request.post("api/link", { data: page.url() });
    expect(await opened.text()).toContain('"name":"hog","count":3');
  }).toPass();
});

test("steps and threads are added, copied, moved and removed by keyboard, and undone", async ({ page }) => {
  const { yaml, group, runs } = await build(page);
  const hog = group("Thread hog");
  await hog.getByRole("button", { name: "Add a step" }).press("Enter");
  await expect(group("Step 3: Compute in Python").getByLabel("Kind of step")).toBeFocused();
  await page.locator(":focus").selectOption("repeat");
  await expect(yaml).toHaveValue(/io: 2ms\n +- repeat: 10\n/);

  // The focus follows the step, so that Enter moves it again.
  await group("Step 3: Repeat").getByRole("button", { name: "Move up" }).first().press("Enter");
  await expect(group("Step 2: Repeat")).toBeVisible();
  await page.keyboard.press("Enter");
  await group("Step 3: Wait for I/O").getByRole("button", { name: "Move up" }).press("Enter");
  await group("Step 2: Wait for I/O").getByRole("button", { name: "Move into the step above" }).press("Enter");
  await expect(yaml).toHaveValue(/- repeat: 10\n {8}steps:\n {10}- python: 1ms\n {10}- io: 2ms\n {6}- python: 1ms\n/);

  await hog.getByRole("button", { name: "Copy" }).first().press("Enter");
  await expect(group("Thread hog2").getByLabel("Name", { exact: true })).toBeFocused();
  await group("Thread idle").getByRole("button", { name: "Remove" }).first().press("Enter");
  await expect(yaml).not.toHaveValue(/idle/);

  for (let edits = 0; edits < 8; edits++) await page.keyboard.press("Control+z");
  await runs();
  await expect(yaml).toHaveValue(start);
  await page.keyboard.press("Control+Shift+z");
  await expect(yaml).toHaveValue(/python: 10ms/);
});

test("every kind of step is sound as the form first gives it", async ({ page }) => {
  const { editor, yaml, runs } = await build(page);
  await enter(page, editor.getByLabel("Stop after"), "5ms");
  const select = editor.getByLabel("Kind of step").first();
  const offered = await select.locator("option").evaluateAll((all) => all.map((each) => each.getAttribute("value")));
  const schema = (await (await page.request.get("api/schema")).json()) as {
    $defs: { step: { oneOf: { required: [string] }[] } };
  };
  const kinds = schema.$defs.step.oneOf.map(({ required }) => required[0]);
  expect(offered.toSorted()).toEqual(kinds.toSorted());
  for (const kind of kinds) {
    await select.selectOption(kind);
    await expect(yaml).toHaveValue(new RegExp(`computes\\n +steps:\\n +- ${kind}: `));
    await runs();
  }
  await select.selectOption("python");
  await expect(yaml).toHaveValue(/computes\n +steps:\n +- python: 1ms\n/);
});

test("a fault in the form is marked at its field, and what was typed stays", async ({ page }) => {
  const { yaml, group, runs } = await build(page);
  const field = group("Step 2: Wait for I/O").getByLabel("How long");
  await enter(page, field, "15");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field).toHaveAccessibleDescription(/has no unit/);
  await expect(field).toHaveValue("15");
  await enter(page, field, "15000 µs");
  await runs();
  await expect(yaml).toHaveValue(/io: 15ms/);
});

test("a fault in the YAML is marked at its line, and the text outlasts other tabs and changes", async ({ page }) => {
  const { editor, yaml, runs } = await build(page);
  const faulty = start.replace("sleep", "slep");
  await yaml.fill(faulty);
  await expect(yaml).toHaveAccessibleDescription(/Line 9: .*did you mean "sleep"/);
  await expect(editor.locator(".faulty mark")).toHaveText("slep: 3ms");

  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.getByRole("tab", { name: "Build" }).click();
  await expect(yaml).toHaveValue(faulty);

  await page.getByRole("button", { name: "Increase Cores" }).click();
  await expect(page.getByRole("alert")).toContainText("error on line 9");
  await expect(yaml).toHaveValue(faulty);
  await editor.getByRole("button", { name: "Back to what ran" }).click();
  await runs();
  await expect(page.getByRole("alert")).toBeHidden();
  await editor.getByRole("button", { name: "Undo" }).click();
  await expect(yaml).toHaveValue(faulty);
});

test("files open and save", async ({ page }) => {
  const { editor, yaml, group } = await build(page);
  const choose = (name: string, buffer: Buffer) =>
    editor.locator("input[type=file]").setInputFiles({ name, buffer, mimeType: "text/plain" });
  const text = "\ufeff# 笔记\r\nthreads: [{name: <b>甲</b>, steps: [io: 5 ms]}]\r\n";
  await choose("mine.yml", Buffer.from(text));
  await expect(group("Thread <b>甲</b>")).toBeVisible();

  await choose("huge.yaml", Buffer.alloc(2 << 20, "#"));
  await expect(editor.getByRole("alert")).toContainText(/huge\.yaml was not opened.*limit/);
  await expect(yaml).toHaveValue(/笔记/);

  const download = await downloaded(page, () => editor.getByRole("button", { name: "Save" }).click());
  expect(download.suggestedFilename()).toBe("mine.yaml");
  expect(await readFile(await download.path(), "utf8")).toBe(text.slice(1));

  await choose("wide.yaml", Buffer.from(text.replace("甲", "乙"), "utf16le"));
  await expect(group("Thread <b>乙</b>")).toBeVisible();
});

test.describe("in Chinese, on a phone", () => {
  test.use({ locale: "zh-CN", viewport: { width: 390, height: 844 } });

  test("every key has a control that fits and is accessible", async ({ page }) => {
    await page.goto("./#step=sandbox");
    await page.getByRole("tab").last().click();
    const editor = page.locator(".editor");
    await editor.locator("input[type=file]").setInputFiles("../sim/spec/testdata/format-1.yaml");
    await expect(editor.getByRole("group", { name: "线程 工人" })).toBeVisible();
    const cores = editor.getByLabel("核心数", { exact: true });
    await enter(page, cores, "0");
    await expect(cores).toHaveAccessibleDescription(/太小/);
    await enter(page, cores, "4");
    await expect(cores).toHaveAttribute("aria-invalid", "false");
    expect(await editor.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    expect(await violations(page, ".editor")).toEqual([]);
  });
});

test("the start method is set, survives a reload, and goes back to the default", async ({ page }) => {
  const { editor, yaml, runs } = await build(page);
  const method = editor.getByLabel("Start method");
  await page.getByRole("combobox", { name: "Python", exact: true }).selectOption("3.14");
  await method.selectOption("spawn");
  await expect(yaml).toHaveValue(/start_method: spawn/);
  await runs();
  await page.reload();
  await expect(method).toHaveValue("spawn");
  await method.selectOption("");
  await runs();
  await expect(yaml).not.toHaveValue(/start_method/);
});
