// Exploring a program's schedules, and choosing one by hand.
import { pathToFileURL } from "node:url";
import { test } from "./class";
import { begun, board, chosenBadge, counter, explorer, holders, keys, move, thread } from "./explore";
import { exported, save } from "./export";
import { expect } from "./fixture";
import { button, copied, drawn, fragmentOf, reload, violations } from "./page";
import { code, openProgram, outcome, output, rewrite, row } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const on39 = { python: "3.9" };

test("the table sets versions side by side, and an outcome survives Back, a reload and an export", async ({ page }) => {
  await openProgram(page, counter, "", { python: "3.12" });
  await button(page, "Can it go wrong?").click();
  await expect(explorer(page)).toContainText("Every schedule was tried");
  await expect(explorer(page).locator("thead b")).toHaveText(["2.7", "3.9", "3.12", "3.13", "3.14t"]);
  const lost = explorer(page).getByRole("row", { name: /n is 1/ });
  await expect(lost.getByRole("cell")).toHaveText([/switch/, /switch/, "never", "never", /switch/]);
  expect(await violations(page)).toEqual([]);

  await lost.getByRole("link").nth(1).press("Enter");
  await expect(chosenBadge(page)).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Python" })).toHaveValue("3.9");
  await expect(explorer(page).locator("thead b")).toHaveCount(5);
  await expect(page).toHaveURL(/panel=explore/);
  await reload(page);
  await expect(row(page, 5)).toContainText(/writes n|lost update/);
  await expect(outcome(page)).toContainText("AssertionError: n is 1");
  await expect(outcome(page)).toContainText("wrote over that change on line 5");
  await expect(lost.locator('[aria-current="true"]')).toHaveCount(1);

  await page.goBack();
  await expect(outcome(page)).toBeEmpty();
  await expect(chosenBadge(page)).toHaveCount(0);
  await page.goForward();
  await expect(chosenBadge(page)).toBeVisible();
  expect(await exported(page, "SVG")).toMatch(/chosen/i);
  await page.goto(pathToFileURL(await save(page, "HTML")).href);
  await expect(chosenBadge(page)).toBeVisible();
  await expect(row(page, 5)).toContainText(/writes n|lost update/);
});

test("an edit drops the schedule, and the table follows it", async ({ page }) => {
  await openProgram(page, counter, "panel=explore", on39);
  await explorer(page).getByRole("link").first().click();
  await expect(chosenBadge(page)).toBeVisible();
  await rewrite(page, counter.replace("n = 0", "n, lock = 0, threading.Lock()").replace("n += 1", "with lock: n += 1"));
  await expect(chosenBadge(page)).toHaveCount(0);
  await expect(explorer(page).locator("thead .badge")).toHaveText(Array<string>(4).fill("One result"));
});

test("a search that is stopped claims nothing", async ({ page }) => {
  await openProgram(
    page,
    "import threading\nlog = []\ndef work(name):\n    for i in range(2000):\n        log.append(name)\n" +
      "for name in 'abcd':\n    threading.Thread(target=work, args=[name]).start()\n",
    "panel=explore",
  );
  await expect(explorer(page).getByRole("link").first()).toBeVisible();
  await button(page, "Stop").click();
  await expect(explorer(page)).toContainText("There may be other outcomes");
  await expect(explorer(page)).not.toContainText(/Every schedule|One result|never/);
  await expect(button(page, "Explore again")).toBeVisible();
});

test("the scheduler works by keyboard, with undo, and its result is a link", async ({ page }) => {
  await openProgram(page, counter, "", on39);
  await button(page, "Be the scheduler").press("Enter");
  await begun(page);
  await keys(page, "r", "Shift+Digit2");
  await expect(holders(page)).toContainText("GIL a");
  await expect(thread(page, "a")).toContainText("INPLACE_ADD");
  await keys(page, "2");
  await reload(page);
  await begun(page);
  await keys(page, "u");
  await expect(thread(page, "a")).toContainText("INPLACE_ADD");
  await keys(page, "3", "e");
  await expect(outcome(page)).toContainText("n is 1");
  expect(await violations(page)).toEqual([]);

  const link = await copied(page, "Copy link");
  await expect(page).toHaveURL(link);
  await page.goBack();
  await expect(board(page)).toHaveCount(0);
  await expect(chosenBadge(page)).toHaveCount(0);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(outcome(page)).toContainText("n is 1");
  await button(page, "Start again").click();
  await expect(thread(page, "b")).toHaveCount(0);
});

test("3.13 refuses a switch inside the line and says why, and another version starts again", async ({ page }) => {
  await openProgram(page, counter, "panel=scheduler", { python: "3.13" });
  await begun(page);
  await keys(page, "r", "Shift+Digit2", "Shift+Digit2", "3");
  await expect(board(page).getByRole("status")).toContainText("check point");
  await expect(holders(page)).toContainText("GIL a");
  await button(page, "Take a to the next check point").click();
  await expect(move(page, "b", "Line")).toHaveAttribute("data-refused", "false");
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.14t");
  await expect(holders(page)).toContainText("No GIL");
  await expect(thread(page, "b")).toHaveCount(0);
});

test("a chosen schedule is compared with an ordinary run, and each keeps its own", async ({ page }) => {
  await openProgram(page, counter, "panel=explore&tab=compare", on39);
  await explorer(page).getByRole("link").nth(1).click();
  await expect(chosenBadge(page)).toBeVisible();
  await button(page, /^3\.13/).click();
  await drawn(page, 2);
  await expect(page.locator(".track-head").filter({ hasText: "Chosen schedule" })).toHaveCount(1);
  await button(page, "Can it go wrong?").click();
  await expect(output(page)).toHaveText(["2"]);
  await button(page, /^A Python/).click();
  await expect(outcome(page)).toContainText("n is 1");
});

test("a presenter schedules in Present, and the room follows", async ({ page, lecture }) => {
  await lecture.open(page, await fragmentOf(page, JSON.stringify({ program: counter, ...on39 })));
  const [student] = await lecture.join();
  await button(page, "Present").click();
  await button(page, "Be the scheduler").click();
  await begun(page);
  await keys(page, "r", "Shift+Digit2");
  await expect(holders(student)).toContainText("GIL a");
  await keys(page, "3", "e");
  await expect(outcome(student)).toContainText("n is 1");
  await expect(page.locator(".present")).toBeVisible();

  // A class does not explore unasked.
  await button(page, "Can it go wrong?").click();
  await button(explorer(student), "Explore").tap();
  await expect(explorer(student)).toContainText("Every schedule was tried");
  await expect(code(student)).toHaveCount(0);
});
