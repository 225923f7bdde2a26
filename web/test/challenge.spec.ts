import { begun, board, explorer, holders, keys, move } from "./explore";
import { expect, test } from "./fixture";
import { button, reload, violations } from "./page";
import { code, rewrite } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" }, allControls: false });

test("a challenge is broken, mended and remembered", async ({ page }) => {
  await page.goto("./#challenge=lose-update");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lose an update");
  await begun(page);
  await button(page, "Hint").click();
  await expect(page.getByText("What if both do that")).toBeVisible();
  await keys(page, "e");
  await expect(board(page)).toContainText("The program came through");
  await keys(page, "u", "2", "2", "3", "3", "e");
  await expect(board(page)).toContainText("You broke it!");
  expect(await violations(page)).toEqual([]);

  await button(page, "Now mend it").click();
  await expect(explorer(page)).toContainText("Not yet. On Python 3.13");
  const original = await code(page).inputValue();
  await rewrite(page, original.replace(/assert .*\n/, ""));
  await expect(explorer(page)).toContainText("the test has been changed");
  await rewrite(page, original.replace("seen + amount", "130"));
  await expect(explorer(page)).toContainText("no longer does its work");
  await rewrite(
    page,
    original.replace("def deposit", "lock = threading.Lock()\ndef deposit").replace(/ {4}seen[^]*amount\n/, (body) => {
      return `    with lock:\n${body.replace(/^(?=.)/gm, "    ")}`;
    }),
  );
  await expect(explorer(page)).toContainText("Mended! Every schedule ends well");

  await button(page, /^Break it/).click();
  await expect(code(page)).not.toContainText("with lock");
  await reload(page);
  await begun(page);
  await button(page, /^Mend it/).click();
  await expect(code(page)).toHaveValue(/with lock/);
  await button(page, "Next challenge").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Split one line");
  await button(page, /^Lessons/).click();
  await expect(page.getByRole("link", { name: /Lose an update Solved/ })).toBeVisible();
});

test("what is safe on 3.13 breaks on 3.14t, also in a frame", async ({ page }) => {
  await page.goto("./#challenge=free-threading&embed=1");
  await begun(page);
  await button(page, "Change to 3.14t").click();
  await expect(holders(page)).toContainText("No GIL");
  await begun(page);
  await keys(page, "2", "2", "3", "3", "e");
  await button(page, "Now mend it").click();
  await expect(explorer(page)).toContainText("Not yet. On Python 3.14t");
  await expect(code(page)).toBeEditable();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("two locks are deadlocked by touch", async ({ page }) => {
    await page.goto("./#challenge=deadlock");
    await begun(page);
    for (const name of ["saver", "saver", "spender", "spender"]) await move(page, name, "Line").tap();
    await expect(holders(page)).toContainText("cash_lock saver");
    await expect(holders(page)).toContainText("savings_lock spender");
    await button(page, "Let all finish").tap();
    await expect(board(page)).toContainText("You broke it!");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
