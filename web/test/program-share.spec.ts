// A program in comparisons, sweeps, courses, rooms and exports.
import { test } from "./class";
import { expect } from "./fixture";
import { button, drawn, reload } from "./page";
import { code, openProgram, output, race, rewrite, row } from "./program";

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
