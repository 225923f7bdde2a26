// One thing that the reader does must not spoil the next.
import { choose, openBuild } from "./editor";
import { expect, test } from "./fixture";
import { address, boxOf, button, drawn, reload, visit } from "./page";

test.use({ viewport: { width: 1400, height: 1000 } });

const short = "cores: 2\nthreads: [{name: one, count: 2, steps: [python: 20ms]}]";

for (const aim of ["at once", "after moving there"]) {
  test(`a control that is clicked ${aim} works though the editor was held still`, async ({ page }) => {
    await visit(page, "lesson=convoy");
    const { editor, group } = await openBuild(page);
    await button(editor, "Save").focus();
    await page.evaluate(() => scrollTo(0, 0));
    const more = button(page, "Increase Cores");
    const box = await boxOf(more);
    await page.mouse.move(box.x + 5, box.y + 5);
    await choose(editor, "one.yaml", short);
    await expect(group("Thread one")).toBeVisible();
    await drawn(page);
    const main = page.getByRole("main");
    await expect(main).not.toHaveCSS("margin-top", "0px");
    if (aim === "at once") {
      await more.dispatchEvent("mousedown");
      await more.focus();
      await expect(main).not.toHaveCSS("margin-top", "0px");
      await more.dispatchEvent("mouseup");
      await expect(main).toHaveCSS("margin-top", "0px");
      return;
    }
    await page.mouse.move(box.x + 6, box.y + 6);
    await expect(main).toHaveCSS("margin-top", "0px");
    await more.click({ force: true, delay: 100 });
    await expect(editor.getByLabel("Cores", { exact: true })).toHaveValue("3");
  });
}

test("a file that Build opens does not keep the lesson's title, and Back restores it", async ({ page }) => {
  await visit(page, "lesson=convoy");
  const { editor } = await openBuild(page);
  await choose(editor, "one.yaml", short);
  const title = page.getByRole("heading", { level: 1 });
  await expect(title).toHaveText(/Your/);
  await expect.poll(() => address(page).lesson).toBeUndefined();
  await page.goBack();
  await expect(title).toHaveText("The convoy effect");
});

test("a run that the server no longer holds is not called CPython", async ({ page }) => {
  await visit(page, "lesson=convoy");
  await expect.poll(() => address(page).subjects).toHaveLength(1);
  const link = `${page.url()}&c=run:0123456789abcdef`;
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("does not hold that run")).toBeVisible();
  await expect(page.locator(".track-name").last()).toHaveText(/A recording$/);
});

test("Esc leaves Present and keeps the range, which the next Esc clears", async ({ page }) => {
  await visit(page, "lesson=convoy&view=0-42000000&range=3000000-9000000");
  await page.keyboard.press("p");
  await expect(page.locator(".present")).toBeVisible();
  await page.keyboard.press("Escape");
  await drawn(page);
  await reload(page);
  await drawn(page);
  expect(address(page).selection).toEqual({ start: 3000000, end: 9000000 });
  await page.keyboard.press("Escape");
  await expect.poll(() => address(page).selection).toBeUndefined();
});

test("a link that is cut within a compared run opens the first, and warns", async ({ page }) => {
  await visit(page, "lesson=convoy&tab=compare");
  await button(page, /^2\.7 · tick/).click();
  await expect.poll(() => address(page).subjects).toHaveLength(2);
  const cut = page.url().replace(/(&c=.{27}).*/, "$1");
  await page.goto("about:blank");
  await page.goto(cut);
  await drawn(page);
  await expect(page.getByText(/compared run .* left out/)).toBeVisible();
});

test("a refusal leaves the header free, and Esc clears it", async ({ page }) => {
  await visit(page, "lesson=convoy");
  const header = page.getByRole("banner");
  await choose(header, "faulty.yaml", "threads: oops");
  const refusal = page.getByRole("alert");
  await expect(refusal).toBeInViewport({ ratio: 1 });
  for (const name of ["Open", "Copy link"]) await button(header, name).click({ trial: true, timeout: 5000 });
  await page.keyboard.press("Escape");
  await expect(refusal).toBeHidden();
});
