import { expect, test } from "./fixture";
import { address, button, drawn, reload, type, visit } from "./page";

test("a comparison lists what changed, and its link restores it", async ({ page }) => {
  await visit(page);
  await page.getByRole("tab", { name: "Compare" }).click();
  await button(page, "1 core").click();
  await drawn(page, 2);
  await button(page, "A copy to edit").click();
  await drawn(page, 3);
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.9");

  const row = (name: string) => page.getByRole("row", { name: new RegExp(`^${name} `) }).getByRole("cell");
  await expect(row("Cores(?! busy)")).toHaveText(["2", "1", "2"]);
  await expect(row("Python")).toHaveText(["2.7", "2.7", "3.9"]);
  await drawn(page, 3);
  await expect(row("Time").nth(1)).toHaveText(/0\.\d+×$/);
  const table = await page.getByRole("table").innerText();

  await reload(page);
  await drawn(page, 3);
  await expect(page.getByRole("table")).toHaveText(table, { useInnerText: true });

  await button(page, "Remove A").click();
  await drawn(page, 2);
  await expect(row("Cores(?! busy)")).toHaveText(["1", "2"]);
});

test("a sweep plots its points, opens one, and its link restores it", async ({ page }) => {
  await visit(page, "lesson=thrashing&tab=sweep");
  await page.getByRole("combobox", { name: "Vary" }).selectOption("cores");
  await page.getByRole("textbox", { name: "Values of Cores" }).fill("1, 2");
  await page.getByRole("combobox", { name: "And" }).selectOption("python");
  await type(page, "Values of Python", "2.7, 3.13");
  await expect(page.getByText("4 of 4 points")).toBeVisible();
  await page.getByRole("combobox", { name: "Figure to plot" }).selectOption("failed_wakeups");
  await expect(page.getByRole("img", { name: "Failed wake-ups" })).toBeVisible();

  const points = page.getByRole("group", { name: "Points" });
  const table = await points.innerText();
  await points.getByRole("button").nth(1).click();
  await expect(page.getByRole("textbox", { name: "Cores", exact: true })).toHaveValue("1");
  await expect(page.getByRole("combobox", { name: "Python" })).toHaveValue("3.13");

  await expect.poll(() => address(page).sweep?.plot).toBe("failed_wakeups");
  await page.reload();
  await expect(points).toHaveText(table, { useInnerText: true });
});

test("a sweep starts on a figure that is not nil, and says when its setting has no effect", async ({ page }) => {
  await visit(page, "lesson=priority-inversion&tab=sweep&sweep=switch_interval%3D1ms,2ms");
  await expect(page.getByRole("tabpanel")).toContainText(/switch_interval.*no effect/);
  await expect(page.getByRole("combobox", { name: "Figure to plot" })).toHaveValue("throughput:urgent");
});

test("a sweep over a bad value says why, and keeps what was typed", async ({ page }) => {
  await visit(page, "lesson=thrashing&tab=sweep");
  await page.getByRole("combobox", { name: "Vary" }).selectOption("cores");
  const values = await type(page, "Values of Cores", "1, 0");
  await expect(page.getByRole("alert")).toContainText("cores");
  await expect(values).toHaveValue("1, 0");
});

test.describe("real runs", () => {
  test.skip(process.platform !== "linux", "real engines need Linux");

  test("join a comparison and replace nothing, and one too many is refused", async ({ page }) => {
    await visit(page, "lesson=timed-gil&tab=compare");
    await button(page, "1 core").click();
    await drawn(page, 2);
    await button(page, "Real OS threads").click();
    await drawn(page, 3);
    await button(page, "Real CPython").click();
    await drawn(page, 4);
    const names = page.locator(".track-name");
    // OS threads run the lesson's steps, with B's cores. B simulates its program, so it is not their model.
    await expect(names).toHaveText([/^A/, /^B/, /OS threads · Cores: 1 · Written as: steps$/, /CPython.* of B/]);
    await button(page, "Run for real").click();
    await expect(page.getByRole("alert")).toContainText("at most 4 runs");

    await names.first().click();
    await button(page, "Increase Cores").click();
    await expect(names.first()).toHaveText(/Cores: 3/);
    await expect(names).toHaveCount(4);
  });

  test("are set against no other experiment's model, and keep the warning of a busy machine", async ({ page }) => {
    await page.routeWebSocket(/\/ws$/, (socket) => {
      socket.connectToServer().onMessage((message) => {
        const isLoad = typeof message === "string" && message.includes('"host-load"');
        socket.send(isLoad ? message.replace(/"cores":\[.*?\]/, '"cores":[0.9,0.9]') : message);
      });
    });
    await visit(page, "lesson=timed-gil&tab=compare");
    await expect(page.getByRole("meter").first()).toBeVisible();
    await button(page, "Run for real").click();
    await drawn(page, 2);
    await button(page, /^2\.7 · tick/).click();
    await drawn(page, 3);
    await button(page, "Remove A").click();
    const isTruthful = async () => {
      await drawn(page, 2);
      await expect(page.locator(".track-name")).toHaveText([/Real CPython/, /2\.7/]);
      await expect(page.getByRole("table")).not.toContainText("model");
      await expect(page.getByRole("row", { name: /^Python / })).toContainText(/3\.\d+.*2\.7/);
      await expect(page.locator(".track").first()).toContainText("90%");
    };
    await isTruthful();
    await page.reload();
    await isTruthful();
    const link = page.url();
    await page.goto("about:blank");
    await page.goto(link);
    await isTruthful();
  });
});
