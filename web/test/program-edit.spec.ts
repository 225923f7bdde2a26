// Getting a program into the page, changing it, and what goes wrong in it.
import { readFile } from "node:fs/promises";
import { expect, test } from "./fixture";
import { address, button, downloaded, drawn, drop, reload, violations, visit } from "./page";
import { code, openExample, openProgram, outcome, output, paste, race, rewrite, row } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a program comes in by the dialog, by pasting and as a file, and Back leaves each", async ({ page }) => {
  await visit(page);
  await button(page, "Your Python").click();
  await expect(page.getByRole("textbox", { name: "Paste a Python program here" })).toBeFocused();
  expect(await violations(page)).toEqual([]);
  await paste(page, "print('typed')");
  await button(page, "Simulate").click();
  await expect(output(page)).toHaveText(["typed"]);
  await expect(page).not.toHaveURL(/lesson=/);

  await paste(page, "x = 'pasted'\nprint(x)\n");
  await expect(output(page)).toHaveText(["pasted"]);
  await drop(page, "Mine.PY", Buffer.from("\ufeffif 1:\r\n    print('<b>é')\r\n"));
  await expect(output(page)).toHaveText(["<b>é"]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Mine.PY");
  await reload(page);
  await page.goBack();
  await expect(output(page)).toHaveText(["pasted"]);
});

test("an example opens with its own lanes and version", async ({ page }) => {
  await visit(page);
  await openExample(page, /^A lost update/);
  await expect(button(page, "Show balance as a lane")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Your Python").click();
  await button(page, /^The countdown in Python 2/).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("python2.py");
  await expect(page.getByRole("combobox", { name: "Python" })).toHaveValue("2.7");
});

test("the editor is fetched at the first edit, and takes over without losing a key", async ({ page }) => {
  const fetched: string[] = [];
  let release: () => void = () => undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route(/code-editor/, async (route) => {
    fetched.push(route.request().url());
    await held;
    await route.continue();
  });
  await openProgram(page, "print(1)\n");
  await code(page).click();
  await page.keyboard.press("Control+End");
  expect(fetched).toEqual([]);

  await page.keyboard.type("for i in (2, 3):\nprint(");
  release();
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.type("i)\nif i > 2:\nprint('last')");
  await expect(output(page)).toHaveText(["1", "2", "3", "last"]);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Program" })).toBeFocused();
});

test("an edit is in the link with its comments, and undo, Back and a reload keep to it", async ({ page }) => {
  await openProgram(page, race);
  const before = address(page).subjects;
  const edited = race.replace("n = 100", "n = 50  # half");
  await rewrite(page, edited);
  await expect(output(page).last()).toHaveText("end 48");
  await page.keyboard.press("Control+z");
  await expect(output(page).last()).toHaveText("end 98");
  await button(page, "Redo").click();
  await expect(output(page).last()).toHaveText("end 48");

  await reload(page);
  expect(address(page).subjects).not.toEqual(before);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(code(other)).toHaveValue(edited);
  await page.goBack();
  await expect(code(page)).toHaveValue(race);
});

test("an error marks its line and keeps the last run, also through a reload", async ({ page }) => {
  await openProgram(page, race);
  await rewrite(page, race.replace("seen = n", "seen = = n"));
  await expect(outcome(page)).toContainText("line 7");
  await expect(row(page, 7)).toHaveAttribute("data-annotation", "error");
  await expect(page.locator(".listing-mark")).toHaveCount(0);
  await expect(output(page).last()).toHaveText("end 98");
  await reload(page);
  await expect(row(page, 7)).toHaveAttribute("data-annotation", "error");

  await rewrite(page, "import weakref\nweakref.ref(print)\n");
  await expect(outcome(page)).toContainText(/line [12].*weakref/);
  await rewrite(page, "print('well')\n");
  await expect(output(page)).toHaveText(["well"]);
  await expect(outcome(page)).toBeEmpty();
});

test("a file with an error opens, to be corrected", async ({ page }) => {
  await visit(page);
  await drop(page, "broken.py", Buffer.from("x = 1\nif x\n    print(x)\n"));
  await expect(row(page, 2)).toHaveAttribute("data-annotation", "error");
  await expect(code(page)).toHaveValue(/if x\n/);
});

test("a traceback marks the line that raised", async ({ page }) => {
  await openProgram(page, "def divide(n):\n    return 1 // n\n\ndivide(0)\n");
  await expect(row(page, 2)).toHaveText(/ZeroDivisionError/);
  await button(outcome(page), "line 2").click();
  await expect(page.locator(".output .written .traceback").last()).toContainText("ZeroDivisionError");
});

test("a program that never ends says so", async ({ page }) => {
  await openProgram(page, "import time\nwhile True:\n    time.sleep(0.1)\n", "", { duration: "1s" });
  await expect(outcome(page)).toContainText(/had not ended after 1\ss/);
});

test("the page asks what an unknown call does, and shows the answer as assumed", async ({ page }) => {
  await visit(page);
  await paste(
    page,
    "import mylib\nimport time\nstart = time.time()\nmylib.fetch(1)\nprint(round(time.time() - start, 1))\n",
  );
  const question = page.getByRole("region", { name: "What does mylib.fetch do?" });
  await expect(row(page, 4)).toHaveText(/unknown call/);
  expect(await violations(page)).toEqual([]);
  const answer = async (time: string) => {
    await page.getByRole("textbox", { name: "For how long?" }).fill(time);
    await button(page, "Assume this, and run").click();
  };
  await answer("soon");
  await expect(question.getByRole("alert")).toContainText("soon");
  await answer("2 s");
  await expect(output(page)).toHaveText(["2.0"]);
  await expect(row(page, 4)).toHaveText(/assumed/);
  await expect(page.locator(".controls .origin")).toContainText("Assumed calls");
  await expect(outcome(page)).toContainText("waits (2s) without the GIL");

  await button(page, "Change what is assumed of mylib.fetch").click();
  await button(page, "Computes").click();
  await button(page, "Holds it").click();
  await answer("300ms");
  await expect(output(page)).toHaveText(["0.3"]);
  await expect(outcome(page)).toContainText("computes (300ms) with the GIL");
});

test("a program is offered as a download, and never run for real", async ({ page, server }) => {
  await page.goto(`${server.presenterUrl}&step=sandbox`);
  await expect(button(page, "Run for real")).toBeVisible();
  await drop(page, "race.py", Buffer.from(race));
  const file = await downloaded(page, () => button(page, "Download to run").click());
  expect([file.suggestedFilename(), await readFile(await file.path(), "utf8")]).toEqual(["race.py", race]);
  await drawn(page);
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(button(page, "A copy to edit")).toBeVisible();
  await expect(page.getByRole("button", { name: /real/i })).toHaveCount(0);
});

test("the page's files for a program come to less than 200 KB", async ({ page }) => {
  await openProgram(page, race);
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => !name.includes("/api/"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(200_000);
});
