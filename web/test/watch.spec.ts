import type { LessonEntry } from "../src/wire";
import { expect, test } from "./fixture";
import { address, button, copied, drawn, figure, findings, openSteps, picture, reload, type, visit } from "./page";
import { Server } from "./server";

test("a newcomer sees the fight, stops it, and sends a link that opens the same elsewhere", async ({ page }) => {
  await visit(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Thrashing");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(findings(page)).toContainText(/thrashing/i);
  await expect(page.locator(".timeline-card").getByText("Simulated", { exact: true })).toBeVisible();

  await button(page, "Decrease Cores").click();
  await expect(findings(page)).toContainText("No finding");
  await button(page, "Pause").click();
  await drawn(page);
  const link = await copied(page, "Copy link");

  const elsewhere = await Server.start();
  try {
    const colleague = await page.context().newPage();
    await colleague.goto(elsewhere.url + new URL(link).hash);
    await drawn(colleague);
    await expect(colleague.getByRole("textbox", { name: "Cores" })).toHaveValue("1");
    for (const part of [".figures", ".clock", ".transport-speed"]) {
      await expect(async () => {
        expect(await colleague.locator(part).innerText()).toBe(await page.locator(part).innerText());
      }).toPass({ timeout: 20_000 });
    }
    expect(address(colleague).view).toEqual(address(page).view);
  } finally {
    await elsewhere.stop();
  }
});

test("Back undoes a change, and brings back the view and the picture", async ({ page }) => {
  await visit(page, "lesson=thrashing&view=1000000-1200000&at=1100000");
  const before = await picture(page);
  await page.getByRole("combobox", { name: "Python" }).selectOption("3.13");
  await expect(page.getByRole("textbox", { name: "Switch interval" })).toHaveValue("5ms");
  await button(page, "Whole run").click();
  await expect.poll(() => address(page).view).toBeUndefined();

  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Python" })).toHaveValue("2.7");
  await expect.poll(async () => (await picture(page)) === before).toBe(true);
  expect(address(page)).toMatchObject({ view: { start: 1000000, end: 1200000 }, playhead: 1100000 });
});

test("each thread's kind, count and priority can be changed", async ({ page }) => {
  await openSteps(page, "thrashing");
  await button(page, "2 threads").click();
  await button(page, "Increase Count").click();
  await expect(button(page, "3 threads")).toBeVisible();
  await page.getByRole("combobox", { name: "Kind of work" }).selectOption("releasing");
  await expect(figure(page, "Cores busy")).toHaveText(/^(1\.[4-9]\d|2\.00)$/);
  await page.getByRole("combobox", { name: "Priority" }).selectOption("high");
  await page.getByRole("tab", { name: "Threads" }).click();
  await expect(page.getByRole("rowheader", { name: /^worker-\d$/ })).toHaveCount(3);
  await reload(page);
  await button(page, "3 threads").click();
  await expect(page.getByRole("combobox", { name: "Priority" })).toHaveValue("high");
});

test("a bad value is named, stays as typed, and leaves the picture alone", async ({ page }) => {
  await visit(page, "lesson=timed-gil");
  const time = await figure(page, "Time").innerText();
  const interval = await type(page, "Switch interval", "15");
  await expect(page.getByRole("alert")).toContainText(/work: switch_interval.*unit/);
  await expect(interval).toHaveValue("15");
  await expect(interval).toHaveAttribute("aria-invalid", "true");
  await expect(figure(page, "Time")).toHaveText(time);

  await type(page, "Switch interval", "1500 µs");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(interval).toHaveValue("1.5ms");
});

test("a damaged link says so and is kept; one from another model opens with a warning", async ({ page }) => {
  await visit(page);
  await expect.poll(() => address(page).subjects).toBeDefined();
  const link = page.url();

  const damaged = link.replace(/x=..../, "x=");
  await page.goto("about:blank");
  await page.goto(damaged);
  await expect(page.getByRole("alert")).toContainText("damaged");
  expect(page.url()).toBe(damaged);
  await button(page, "Go to the first screen").click();
  await drawn(page);

  await page.goto(link.replace(/&m=\d+/, "&m=9999"));
  await expect(page.getByText("another version of the model")).toBeVisible();
});

test("the page recovers from a restart without a reload, and makes the change that waited", async ({
  page,
  server,
}) => {
  await visit(page);
  await server.stop();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await button(page, "Decrease Cores").click();
  await page.getByRole("tab", { name: "Sweep" }).click();
  await server.resume();
  await expect(button(page, "Sweep")).toBeVisible();
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await expect(findings(page)).toContainText("No finding");
  await button(page, "Whole run").click();
  await drawn(page);
});

test("stepping by hand-off goes forward and back, and explains the moment", async ({ page }) => {
  await visit(page, "lesson=timed-gil&view=0-30000000");
  await page.getByRole("combobox", { name: "Step by" }).selectOption("handoff");
  const playhead = () => address(page).playhead ?? 0;
  const stops = [0];
  for (let i = 0; i < 3; i++) {
    await button(page, "Step forward").click();
    await expect.poll(playhead).toBeGreaterThan(Math.max(...stops));
    stops.push(playhead());
  }
  await expect(page.locator(".why-line")).toContainText("GIL");
  await page.keyboard.press("ArrowLeft");
  await expect.poll(playhead).toBe(stops[2]);
});

test("a click on a finding zooms to it", async ({ page }) => {
  await visit(page, "lesson=convoy");
  await button(page, "Whole run").click();
  await expect.poll(() => address(page).view).toBeUndefined();
  await findings(page).getByRole("button").first().click();
  await expect.poll(() => address(page).view).toBeDefined();
});

test("interpreters that do not exist are labelled", async ({ page }) => {
  await visit(page);
  for (const [python, label] of Object.entries({
    jython: "A sketch",
    "priority-gil": "never adopted",
    unsafe: "Hypothetical",
  })) {
    await page.getByRole("combobox", { name: "Python" }).selectOption(python);
    await expect(page.locator(".timeline-card .origin")).toContainText(label);
  }
});

test("this machine's load has its own panel", async ({ page }) => {
  await openSteps(page, "thrashing");
  await expect(page.getByRole("region", { name: "This machine, now" }).getByRole("meter").first()).toBeVisible();
});

test("the embed view has the picture and no more", async ({ page }) => {
  await visit(page, "lesson=convoy&embed=1");
  await expect(page.getByRole("banner")).toBeHidden();
  await expect(page.getByRole("tablist")).toBeHidden();
  await expect(page.getByText("Simulated", { exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "Open in gilscope" })).toHaveAttribute(
    "href",
    /^(?!.*embed).*lesson=convoy/,
  );
});

test("on a laptop every lesson's lanes, down to its cores, are seen without scrolling", async ({ page, request }) => {
  test.slow();
  await page.setViewportSize({ width: 1400, height: 720 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const lessons = (await (await request.get("api/lessons")).json()) as LessonEntry[];
  for (const place of [...lessons.map(({ id }) => id), "cpu-processes&variant=threads"]) {
    await page.goto("about:blank");
    await visit(page, `lesson=${place}`);
    const covered = await page.locator(".timeline-scroller").evaluate((lanes) => {
      const transport = document.querySelector(".timeline-foot")?.getBoundingClientRect().top ?? 0;
      return lanes.getBoundingClientRect().top + lanes.scrollHeight - Math.min(transport, innerHeight);
    });
    expect.soft(covered, place).toBeLessThanOrEqual(0);
  }
});
