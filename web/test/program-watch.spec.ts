// Following a program's threads through its lines.
import { find } from "./canvas";
import { expect, test } from "./fixture";
import { address, boxOf, button, picture, reload, violations } from "./page";
import { code, numberOf, openExample, openProgram, outcome, output, pane, race, row, written } from "./program";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const spinners = `from threading import Thread

def spin():
    while True: pass

Thread(target=spin, name="a").start()
Thread(target=spin, name="b").start()
`;

test("each thread is on its line, over its variables and the output so far", async ({ page }) => {
  await openProgram(page, race, "at=120000000");
  await expect(row(page, 8)).toHaveText("b sleeps");
  await expect(row(page, 18)).toHaveText("MainThread blocked");
  await expect(pane(page, "Threads")).toContainText(/amount = 2.*seen = 100/);
  await expect(pane(page, "Shared")).toContainText("n = 99");
  await expect(written(page)).toHaveText(["left 99"]);
  await expect(output(page)).toHaveText(["left 99", "left 98", "end 98"]);
  await expect(page.locator(".output small")).toHaveText(["a", "b", "MainThread"]);
});

test("one thread runs while another waits for the GIL, and without a GIL both run", async ({ page }) => {
  await openProgram(page, spinners, "at=52500000", { duration: "100ms" });
  await expect(row(page, 4).locator(".listing-label")).toHaveText([/^[ab] runs$/, /^[ab] waits for the GIL$/]);
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.14t");
  await expect(row(page, 4).locator(".listing-label")).toHaveText(["2 threads run"]);
});

test("the arrow keys step by line, forwards and back", async ({ page }) => {
  await openProgram(page, "total = 0\nfor i in (5, 6):\n    total += i\nprint(total)\n", "line=3");
  await button(page, "The next time that it runs").click();
  const running = page.locator('.listing-row[data-status="runs"]');
  for (const [key, line, total] of [
    ["", 3, 0],
    ["ArrowRight", 2, 5],
    ["ArrowRight", 3, 5],
    ["ArrowRight", 2, 11],
    ["ArrowRight", 4, 11],
    ["ArrowLeft", 2, 11],
    ["ArrowLeft", 3, 5],
  ] as const) {
    if (key) await page.keyboard.press(key);
    await expect(running).toHaveAttribute("data-line", String(line));
    await expect(pane(page, "Shared")).toContainText(`total = ${total}`);
  }
});

test("steps can keep to the followed thread", async ({ page }) => {
  await openProgram(page, race, "at=70000000");
  await pane(page, "Threads").getByRole("button", { name: /^b / }).click();
  await page.getByRole("combobox", { name: "Step by" }).selectOption("Line of one thread");
  await button(page, "Step forward").click();
  await expect(row(page, 9)).toContainText("b runs");
});

test("a click on a line shows when it ran, and the link keeps it", async ({ page }) => {
  await openProgram(page, race);
  const plain = await picture(page);
  await page.mouse.click(...(await numberOf(page, 8)));
  await expect(page.locator(".line-visits")).toHaveText(/ran 2× · 200\sms/);
  await expect.poll(() => picture(page)).not.toBe(plain);
  await reload(page);
  await expect(row(page, 8)).toHaveAttribute("data-selected", "true");
  await page.getByRole("spinbutton", { name: "Line" }).fill("2");
  await expect(page.locator(".line-visits")).toHaveText("never ran");
  await button(page, "Select no line").click();
  await expect.poll(() => picture(page)).toBe(plain);
});

test("a line opens into its instructions, with the places where this version can switch", async ({ page }) => {
  await openProgram(page, "n = 0\ndef add():\n    global n\n    n += 1\nadd()\n", "line=4");
  await button(page, "Instructions").click();
  const instructions = page.getByRole("group", { name: "Instructions" });
  await expect(instructions).toContainText(/LOAD_GLOBAL n.*STORE_GLOBAL n.*Python 3.13 has no check point/);
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.9");
  await expect(instructions.getByRole("listitem").filter({ hasText: "INPLACE_ADD" }).getByRole("img")).toBeVisible();
});

test("a click on a span, or on a line of output, goes to its code", async ({ page }) => {
  await openProgram(page, race);
  await page.mouse.click(...(await find(page, 0.8, /^b · sleeps/)));
  await expect(row(page, 8)).toHaveAttribute("data-followed", "true");
  await pane(page, "Output")
    .getByRole("button", { name: /left 99/ })
    .click();
  await expect(row(page, 10)).toHaveAttribute("data-followed", "true");
  await expect(written(page)).toHaveText(["left 99"]);
});

test("a shared variable has a lane, in which a click goes to the write", async ({ page }) => {
  await openProgram(page, race, "at=120000000");
  await button(page, "Show n as a lane").click();
  await expect.poll(() => address(page).variables).toEqual(["n"]);
  await expect(async () => page.mouse.click(...(await find(page, 0.85, /^n = 99Written by a on line 9/)))).toPass();
  await expect(row(page, 9)).toHaveAttribute("data-followed", "true");
});

test("a lost update and a deadlock are named by line", async ({ page }) => {
  await openProgram(page, race);
  await expect(outcome(page).getByRole("listitem")).toHaveText([
    "line 7 b reads n",
    "line 9 a writes n",
    "line 9 b overwrites n",
  ]);
  await expect(row(page, 9)).toContainText("lost update");
  await button(outcome(page), "line 7").click();
  await expect(row(page, 7)).toContainText("b runs");

  await openExample(page, /^Dining philosophers/);
  await expect(row(page, 12)).toContainText("deadlock");
  await expect(
    outcome(page)
      .getByRole("listitem")
      .filter({ hasText: /line 12 .* waits for/ }),
  ).toHaveCount(3);
});

for (const [width, height, colorScheme, fields] of [
  [1366, 768, "light", ""],
  [1366, 768, "dark", "&beat=free"],
  [1920, 1080, "dark", ""],
] as const) {
  test(`at ${width}×${height}${fields}, the code is beside the timeline, in view and accessible`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await openProgram(page, race + "\n".repeat(200), `at=120000000&line=9&instructions=1&var=n${fields}`);
    await expect(pane(page, "Shared")).toContainText("n = 99");
    for (const part of [".code-panel", ".lanes", ".program-panes"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
    const [panel, lanes] = [await boxOf(page.locator(".code-panel")), await boxOf(page.locator(".lanes"))];
    expect(panel.x + panel.width).toBeLessThanOrEqual(lanes.x);
    expect(await violations(page)).toEqual([]);
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the code, the lanes and the step buttons are in view, and a tap types only after Edit", async ({ page }) => {
    await openProgram(page, race, "line=1");
    for (const part of [page.locator(".code-panel"), button(page, "Step forward")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".timeline-plot")).toBeInViewport({ ratio: 0.7 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    const [x, y] = await numberOf(page, 3);
    await page.touchscreen.tap(x + 40, y);
    await expect(row(page, 3)).toHaveAttribute("data-selected", "true");
    await expect(code(page)).not.toBeFocused();
    expect(await violations(page)).toEqual([]);
    await button(page, "Edit").tap();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("print('more')");
    await expect(output(page).last()).toHaveText("more");
  });
});
