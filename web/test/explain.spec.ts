import type { Page } from "@playwright/test";
import type { Lesson, Run } from "../src/wire";
import { expect, test } from "./fixture";
import { button, openSteps, visit } from "./page";
import { openProgram } from "./program";

// With reduced motion a lesson opens paused, at the start of its view.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const why = (page: Page) => page.locator(".explain-why");
const panel = (page: Page, name: string) => page.locator(".explain").getByRole("group", { name, exact: true });
const shownTime = async (page: Page) => Number(await page.locator(".explain").getAttribute("data-t-ns"));

/** Steps once, and waits for the panels to follow. */
async function step(page: Page, way: "forward" | "back" = "forward"): Promise<number> {
  const before = await shownTime(page);
  await button(page, `Step ${way}`).click();
  await expect(page.locator(".explain")).not.toHaveAttribute("data-t-ns", String(before));
  return shownTime(page);
}

async function stepBy(page: Page, unit: string): Promise<void> {
  await page.locator(".transport-step select").selectOption({ label: unit });
}

test("stepping by hand-off names each new holder, and goes back the same way", async ({ page }) => {
  await openSteps(page, "timed-gil", "view=0-2000000&at=2000000");
  await expect(why(page)).toHaveText(
    /^spin-\d must wait another 3(\.\d+)? ms before it may ask spin-\d to drop the GIL\.$/,
  );
  const holder = page.locator(".explain-holder");
  const first = await holder.innerText();
  await expect(panel(page, "Threads").locator("code").first()).not.toBeEmpty();

  await stepBy(page, "Hand-off");
  const handoff = await step(page);
  await expect(holder).not.toHaveText(first);
  await expect(why(page)).toContainText(`The GIL passes from ${first} to`);
  await step(page);
  await expect(holder).toHaveText(first);
  expect(await step(page, "back")).toBe(handoff);

  await stepBy(page, "Event");
  while (!(await panel(page, "The GIL").innerText()).includes("from spin")) await step(page, "back");
  expect(handoff - (await shownTime(page))).toBeLessThan(100_000);
});

test("a finding's example ends on a failed wake-up, which is explained in both languages", async ({ page }) => {
  await visit(page, "lesson=thrashing");
  await stepBy(page, "Finding");
  // The shading starts before the example does.
  while (!(await panel(page, "The GIL").innerText()).includes("6 failed")) await step(page);
  await expect(why(page)).toHaveText(/^Thread-\d.* woke after [\d.]+ µs, but Thread-\d.* had already taken the GIL\.$/);
  await page.getByRole("button", { name: "中文" }).click();
  await expect(why(page)).toContainText("才醒来");
});

test("stepping by finding stops at every shaded stretch", async ({ page, request }) => {
  const lesson = (await (await request.get("api/lessons/garbage-collection")).json()) as Lesson;
  const run = (await (await request.post("api/runs", { data: lesson.variants[0]?.experiment })).json()) as Run;
  const episodes = run.summary?.findings.flatMap((finding) => finding.episodes) ?? [];
  expect(episodes.length).toBeGreaterThan(1);
  await visit(page, "lesson=garbage-collection&view=0-1000000&at=0");
  await stepBy(page, "Finding");
  for (const { start_s, end_s } of episodes) {
    expect([await step(page), await step(page)]).toEqual([start_s, end_s].map((time) => Math.round(time * 1e9)));
  }
});

test("single ticks move the value stack through one line", async ({ page }) => {
  await visit(page, "lesson=bytecode");
  await stepBy(page, "Tick");
  const stack = page.getByRole("list", { name: "Value stack" }).getByRole("listitem");
  for (const [instruction, values] of [
    ["LOAD_FAST x", ["1"]],
    ["LOAD_FAST y", ["1", "2"]],
    ["BINARY_ADD", ["3"]],
    ["LOAD_CONST 10", ["3", "10"]],
    ["BINARY_MULTIPLY", ["30"]],
  ] as const) {
    await step(page);
    await expect(page.locator('.explain [aria-current="step"] code')).toHaveText(instruction);
    await expect(stack).toHaveText([...values]);
  }
});

test("each lesson's own things are shown", async ({ page, request }) => {
  // The share says how far through the variant's opening view to look.
  for (const [id, variant, share, name, text] of [
    ["deadlock", "opposite", 0.95, "Locks", "awaited by right"],
    ["ctrl-c", "join", 0.5, "Signals", "Pending for 2"],
    ["refcount-race", "early-free", 0.95, "Reference counts", "freed"],
    ["garbage-collection", "counted", 0.5, "Objects", /Freed by their counts[56]\d\d,000/],
  ] as const) {
    const lesson = (await (await request.get(`api/lessons/${id}`)).json()) as Lesson;
    const { from_ns: from = 0, to_ns: to = 0 } = lesson.variants.find((v) => v.id === variant)?.view ?? {};
    const at = Math.round(from + share * (to - from));
    await visit(page, `lesson=${id}&variant=${variant}&view=${from}-${to}&at=${at}`);
    await expect(page.locator(".explain")).toHaveAttribute("data-t-ns", String(at));
    await expect(panel(page, name)).toContainText(text);
  }
});

test("a program's queue is shown with its depth", async ({ page }) => {
  const program = "import queue, time\njobs = queue.Queue()\nfor i in range(3):\n    jobs.put(i)\ntime.sleep(0.1)\n";
  await openProgram(page, program, "at=50000000");
  await expect(panel(page, "Queues")).toContainText(/jobs\D*3/);
});

test("a counter of steps shows who has read it", async ({ page }) => {
  await openSteps(page, "gil-and-lock", "at=50000000");
  await expect(panel(page, "Counters")).toContainText("task-3 has read 100");
});

test("a moment that cannot be fetched is not passed off as current", async ({ page }) => {
  await openSteps(page, "timed-gil", "view=0-2000000&at=2000000");
  await expect(why(page)).toContainText("must wait");
  await page.route("**/moment?*", (route) => route.abort());
  await button(page, "Step forward").click();
  await expect(why(page)).toContainText("cannot be fetched");
  await page.unrouteAll();
  await expect(why(page)).toContainText("spin-");
});
