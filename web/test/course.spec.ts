import type { Page } from "@playwright/test";
import { choose } from "./editor";
import { expect, test } from "./fixture";
import { address, button, visit } from "./page";

const parts = (page: Page) => page.locator(".course > li");
const add = (page: Page, id: string) => page.getByRole("combobox", { name: "Add a lesson…" }).selectOption(id);
const courseOf = (length: number) => JSON.stringify({ course: 1, parts: Array(length).fill({ lesson: "convoy" }) });

async function editCourse(page: Page): Promise<void> {
  await button(page, /^Lessons/).click();
  await button(page, "Make your own course").click();
}

test("Back leaves the course as it is, also after a reload", async ({ page }) => {
  await visit(page);
  const variants = page.locator(".hero .segmented button");
  await variants.nth(1).click();
  await expect(variants.nth(1)).toHaveAttribute("aria-pressed", "true");
  await editCourse(page);
  await add(page, "convoy");
  await page.reload();
  await expect(variants.nth(1)).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expect(variants.nth(0)).toHaveAttribute("aria-pressed", "true");
  await editCourse(page);
  await expect(parts(page)).toHaveCount(1);
  await expect.poll(() => address(page).course).toBeDefined();
});

test("removing a part, typing and opening another course can be undone", async ({ page }) => {
  await visit(page);
  await editCourse(page);
  await add(page, "convoy");
  await button(page, "Add what is on the timeline").click();
  const title = page.getByRole("textbox", { name: "Title" });
  await title.press("End");
  await title.pressSequentially(" again");
  await button(page, "Remove").last().click();
  await choose(page.getByRole("dialog"), "course.txt", Buffer.from(`\ufeff${courseOf(3)}`, "utf16le"));
  await expect(parts(page)).toHaveCount(3);
  const latin1 = Buffer.from('{"course": 1, "parts": [{"lesson": "convoy", "captions": ["café"]}]}', "latin1");
  await choose(page.getByRole("dialog"), "course.json", latin1);
  await expect(page.getByRole("alert")).toContainText("save the file as UTF-8");

  await button(page.getByRole("dialog"), "Undo").click();
  await expect(parts(page)).toHaveCount(1);
  await page.keyboard.press("Control+z");
  await expect(title).toHaveValue("Thrashing again");
  await button(page.getByRole("dialog"), "Undo").click();
  await expect(title).toHaveValue("Thrashing");
  await button(page.getByRole("dialog"), "Redo").click();
  await expect(title).toHaveValue("Thrashing again");
});

test("the header opens a course, and a part past the limit is refused with the rest kept", async ({ page }) => {
  await visit(page);
  await choose(page.getByRole("banner"), "week 3", courseOf(200));
  await expect(parts(page)).toHaveCount(200);
  await add(page, "thrashing");
  await expect(page.getByRole("alert")).toContainText("the limit is 200 parts");
  await expect(parts(page)).toHaveCount(200);
});
