// A program in comparisons, sweeps, courses, rooms and exports.
import { pathToFileURL } from "node:url";
import { test } from "./class";
import { exported, save } from "./export";
import { expect } from "./fixture";
import { button, drawn, fragmentOf, reload, violations } from "./page";
import { code, openProgram, output, pane, race, rewrite, row, written } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("two versions of a program are compared, and the code is the chosen one's", async ({ page }) => {
  await openProgram(page, race, "tab=compare");
  await button(page, "A copy to edit").click();
  await drawn(page, 2);
  await rewrite(page, race.replace("n = seen - amount", "n -= amount"));
  await expect(output(page).last()).toHaveText("end 97");
  await expect(page.locator(".track-name")).toHaveText(["A Line 9: n = seen - amount", "B Line 9: n -= amount"]);
  await reload(page);
  await drawn(page, 2);
  await expect(output(page).last()).toHaveText("end 98");
  await button(page, /^B Line 9/).click();
  await expect(code(page)).toHaveValue(/n -= amount/);
});

test("a program is swept, and a point opens its run", async ({ page }) => {
  await openProgram(page, "import os\nprint(os.cpu_count())\n", "tab=sweep&sweep=cores%3D1,3&seeds=1");
  const points = page.getByRole("group", { name: "Points" }).getByRole("button");
  await expect(points).toHaveCount(2);
  await points.last().press("Enter");
  await expect(output(page)).toHaveText(["3"]);
});

test("a course keeps a program with its moment and its variables, and hides the output that is to come", async ({
  page,
}) => {
  await openProgram(page, race, "at=120000000&var=n&line=9");
  await button(page, /^Lessons/).click();
  await button(page, "Make your own course").click();
  await button(page, "Add what is on the timeline").click();
  await button(page, "Present this course").click();
  await expect(page.locator(".present .code-panel")).toBeVisible();
  await expect(row(page, 9)).toHaveAttribute("data-selected", "true");
  await expect(button(page, "Show n as a lane")).toHaveAttribute("aria-pressed", "true");
  await expect(output(page)).toHaveText(["left 99"]);
});

test("a room follows the presenter's edits and steps", async ({ page, lecture }) => {
  await lecture.open(page, await fragmentOf(page, JSON.stringify({ program: race })));
  const [student] = await lecture.join();
  await expect(output(student).last()).toHaveText("end 98");
  await expect(code(student)).toHaveCount(0);
  await rewrite(page, race.replace("100", "10"));
  await pane(page, "Output")
    .getByRole("button", { name: /^left 9\b/ })
    .click();
  await expect(written(student)).toHaveText(["left 9"]);
  await expect(row(student, 10)).toContainText("a ");
});

test("every export of a program is saved, and the HTML file shows its code, threads and output", async ({ page }) => {
  await openProgram(page, race);
  expect(await exported(page, "Python")).toBe(race);
  expect(await exported(page, "SVG")).toContain("MainThread");
  expect(await exported(page, "CSV")).toContain("acquire");
  expect(await exported(page, "Perfetto")).toContain("traceEvents");
  await save(page, "PNG");

  await page.goto(pathToFileURL(await save(page, "HTML")).href);
  await expect(page.getByRole("group", { name: "Python code" })).toContainText("# 注释 <b>");
  await expect(row(page, 9)).toContainText("lost update");
  await pane(page, "Output")
    .getByRole("button", { name: /left 99/ })
    .click();
  await expect(written(page)).toHaveText(["left 99"]);
  await expect(row(page, 8)).toHaveText("b sleeps");
  expect(await violations(page)).toEqual([]);
});
