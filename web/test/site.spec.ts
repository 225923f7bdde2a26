import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { begun, chosenBadge, counter, keys } from "./explore";
import { exported } from "./export";
import { expect, test as withServer } from "./fixture";
import { button, copied, drawn, drop, findings, fragmentOf, picture, violations, visit } from "./page";
import { outcome, output, race, rewrite } from "./program";
import { Server } from "./server";
import { checksums, isKept } from "./site";
import { test } from "./site-fixture";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const isEngine = (file: string) => file.startsWith("assets/engine-");
const fewerCores = (page: Page) => button(page, "Decrease Cores").click();

test("every lesson has the same checksums as on a server, and a link the same picture", async ({ page, server }) => {
  const fragment = await fragmentOf(page, JSON.stringify({ program: race }), server.url);
  const shown = async (url: string) => {
    await page.goto(`${url}#${fragment}`);
    await drawn(page);
    return { picture: await picture(page), checksums: await page.evaluate(checksums, "all") };
  };
  const onSite = await shown("./");
  expect(onSite.checksums.length).toBeGreaterThan(40);
  for (const line of onSite.checksums) expect(line).toMatch(/ [0-9a-f]+$/);
  expect(onSite).toEqual(await shown(server.url));
});

test("a lesson is drawn before the engine has arrived, which then takes over", async ({ page, host }) => {
  let deliver: () => void = () => undefined;
  const held = new Promise<void>((resolve) => (deliver = resolve));
  host.filter = async (file, contents) => (isEngine(file) ? held.then(() => contents) : contents);
  await page.goto("./");
  await expect(page.locator('[data-ready="true"]')).toBeVisible();
  await expect(page.getByText("Starting the simulator")).toBeVisible();
  for (const [id, width] of Object.entries({ convoy: 360, deadlock: 2560, starvation: 1920 })) {
    await page.setViewportSize({ width, height: 900 });
    await page.goto("about:blank");
    await visit(page, `lesson=${id}`);
  }

  await page.goto("about:blank");
  await visit(page, "lesson=thrashing");
  const prepared = await picture(page);
  await expect(findings(page)).toContainText("already retaken");
  deliver();
  await expect(page.getByText("Starting the simulator")).toBeHidden();
  expect(await exported(page, "SVG")).toContain("<svg");
  await page.keyboard.press("Escape");
  expect(await picture(page)).toBe(prepared);
  await button(page, "Whole run").click();
  await drawn(page);
  await fewerCores(page);
  await expect(findings(page)).not.toContainText("already retaken");
});

test("the explorer finds a lost update", async ({ page }) => {
  await visit(page, "lesson=thrashing");
  await drop(page, "race.py", Buffer.from(race));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("race.py");
  await button(page, "Can it go wrong?").click();
  await expect(page.getByText("Every schedule was tried")).toBeVisible();
  await expect(page.getByRole("group", { name: "Outcomes" })).toContainText("end 98");
});

test("a reader can be the scheduler, and the link replays on a server", async ({ page, server }) => {
  const fragment = await fragmentOf(page, JSON.stringify({ program: counter, python: "3.9" }), server.url);
  await page.goto(`./#${fragment}&panel=scheduler`);
  await begun(page);
  await keys(page, "r", "Shift+Digit2", "3", "e");
  await expect(outcome(page)).toContainText("n is 1");
  await page.goto(server.url + new URL(await copied(page, "Copy link")).hash);
  await expect(chosenBadge(page)).toBeVisible();
  await expect(outcome(page)).toContainText("n is 1");
});

test("endless recursion is Python's error, and not the end of the engine", async ({ page }) => {
  const program = `import re
def through_native(n):
    return list(map(through_native, [n + 1]))
nested = []
for _ in range(10_000):
    nested = [nested]
for attempt in [lambda: through_native(0), lambda: repr(nested)] * 2:
    try:
        attempt()
    except RecursionError:
        print("too deep")
print(re.match("(a|b)*c", "ab" * 2000))
`;
  await visit(page, "lesson=thrashing");
  await drop(page, "deep.py", Buffer.from(program));
  await expect(output(page)).toContainText(["too deep", "too deep", "too deep", "too deep", "None"]);
});

test("an endless program does not hold up the next edit", async ({ page }) => {
  await visit(page, "lesson=thrashing");
  await drop(page, "spin.py", Buffer.from('print("first")\n'));
  await expect(output(page)).toContainText(["first"]);
  for (const [round, endless] of ["while True:\n    pass", "sum(iter(int, 1))"].entries()) {
    await rewrite(page, `print("spinning")\n${endless}\n`);
    await expect(page.locator('.tracks[aria-busy="true"]')).toBeVisible();
    await page.waitForTimeout(500);
    await rewrite(page, `print("after", ${round})\n`);
    await expect(output(page)).toContainText([`after ${round}`]);
  }
});

test("sweeps, comparisons, Present, exports and traces work, and the rest says what it needs", async ({
  page,
  server,
}) => {
  await visit(page, "lesson=thrashing&tab=sweep");
  await page.getByRole("combobox", { name: "Vary", exact: true }).selectOption("cores");
  await page.getByRole("textbox", { name: "Values of Cores" }).fill("1, 2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".uplot")).toBeVisible();

  expect(await exported(page, "HTML")).toContain('<template id="bundle">H4sI');
  expect(await exported(page, "Lesson")).toContain('<template id="bundle">H4sI');
  expect(await exported(page, "GIF")).toMatch(/^GIF89a/);
  const chrome = await exported(page, "Perfetto");
  await expect(page.getByText("A room needs a server")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.locator("header input[type=file]").setInputFiles({
    name: "run.json",
    mimeType: "application/json",
    buffer: Buffer.from(chrome),
  });
  await expect(page.locator(".diagnosis-verdict h2")).toBeVisible();
  await drawn(page);
  await copied(page, "Copy link");
  await expect(page.getByText("The trace is only in this tab")).toBeVisible();

  const [a, b] = await Promise.all(
    [1, 2].map((cores) =>
      fragmentOf(page, `{cores: ${cores}, threads: [{count: 2, steps: [python: 9 ms]}]}`, server.url),
    ),
  );
  await page.goto(`./#${a}&c=${new URLSearchParams(b).get("x")}`);
  await drawn(page, 2);
  await expect(page.getByText("install gilscope and run")).toBeVisible();
  await expect(button(page, "Run for real")).toBeHidden();
  expect(await violations(page)).toEqual([]);
  await button(page, "Present").click();
  await expect(page.locator('.present [data-ready="true"]')).toHaveCount(2);

  await page.goto("./#room=ABCDEF");
  await expect(page.getByText("a room needs a server")).toBeVisible();
});

test("it works offline after one visit, until a new release takes its place", async ({ page, host, folder }) => {
  await visit(page, "lesson=thrashing");
  await page.waitForFunction(isKept);
  expect(host.sent.filter(({ file }) => isEngine(file))).toHaveLength(1);
  const offline = async () => {
    host.stop();
    await page.goto("about:blank");
    await visit(page, "lesson=convoy&tab=build");
    await expect(page.locator(".editor textarea")).toBeVisible();
    await host.start();
  };
  const release = () => page.locator("html").getAttribute("data-release");
  const kept = () => page.evaluate(() => caches.keys());
  await offline();

  const old = /data-release="(\w+)"/.exec(await readFile(`${folder}/index.html`, "utf8"))?.[1] ?? "";
  expect(await release()).toBe(old);
  host.filter = (file, contents) =>
    file.startsWith("assets/") ? contents : Buffer.from(contents.toString().replace(old, "next"));
  await page.reload();
  expect(await release()).toBe("next");
  await expect.poll(kept).toEqual([expect.stringMatching(/ next$/)]);
  await offline();
  expect(await release()).toBe("next");
  expect(host.sent.filter(({ file }) => isEngine(file))).toHaveLength(1);
});

test("an engine that does not arrive, or that crashes, is reported and started again", async ({ page, host }) => {
  host.filter = (file, contents) => (isEngine(file) ? Promise.reject(new Error("refused")) : contents);
  await visit(page, "lesson=thrashing");
  await fewerCores(page);
  await expect(page.getByText("could not be downloaded or started").first()).toBeVisible();
  host.filter = (_, contents) => contents;
  await visit(page, "lesson=thrashing&variant=one-core");
  await expect(findings(page)).not.toContainText("already retaken");

  await page
    .workers()
    .at(-1)
    ?.evaluate(() => reportError(new RangeError("out of memory")));
  await expect(page.getByText("the simulator has stopped")).toBeVisible();
  await button(page, "Increase Cores").click();
  await expect(findings(page)).toContainText("already retaken");
  await drawn(page);
});

withServer(
  "a server's links lead to the site that it is told of, and otherwise say whom they are for",
  async ({ page }) => {
    await visit(page, "lesson=thrashing");
    await copied(page, "Copy link");
    await expect(page.getByText("This link works only on this computer")).toBeVisible();

    const server = await Server.start("--site-url", "https://Course.test/gil");
    try {
      await page.goto(`${server.url}#lesson=thrashing&step=sandbox`);
      await drawn(page);
      expect(await copied(page, "Copy link")).toMatch(/^https:\/\/course\.test\/gil\/#.*x=/);
      await expect(button(page, "Copied")).toBeHidden();
      await button(page, "Share").click();
      expect(await copied(page, "Copy code to embed")).toContain('src="https://course.test/gil/#');
      await expect(page.getByText("This link works only")).toBeHidden();
    } finally {
      await server.stop();
    }
  },
);
