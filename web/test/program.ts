// The parts of the page that show a Python program, and programs to show in them.
import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixture";
import { button, drawn, openExperiment } from "./page";

/** Both threads read 100, so the second write loses the first. */
export const race = `import threading, time  # 注释 <b>

n = 100

def take(amount):
    global n
    seen = n
    time.sleep(0.1)
    n = seen - amount
    print("left", n)

a = threading.Thread(target=take, args=(1,), name="a")
b = threading.Thread(target=take, args=(2,), name="b")
a.start()
time.sleep(0.05)
b.start()
a.join()
b.join()
print("end", n)
`;

export function openProgram(page: Page, program: string, fields = "", settings = {}): Promise<void> {
  return openExperiment(page, JSON.stringify({ program, ...settings }), fields);
}

export const code = (page: Page) => page.getByRole("textbox", { name: "Python code" });
export const outcome = (page: Page) => page.getByRole("status", { name: "Outcome" });
export const row = (page: Page, line: number) => page.locator(`.listing-row[data-line="${line}"]`);
export const output = (page: Page) => page.locator(".output samp");
export const written = (page: Page) => page.locator(".output .written samp");

export function pane(page: Page, name: "Threads" | "Shared" | "Output"): Locator {
  return page.locator(".pane").and(page.getByRole("region", { name }));
}

/** The middle of a line's number. */
export async function numberOf(page: Page, line: number): Promise<[number, number]> {
  return page.locator(".listing-gutter pre").evaluate((numbers, line): [number, number] => {
    const { right, top } = numbers.getBoundingClientRect();
    return [right - 4, top + (line - 0.5) * parseFloat(getComputedStyle(numbers).lineHeight)];
  }, line);
}

/** Pastes text where the focus is. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

/** Replaces the whole text, and waits for the editor that this brings. */
export async function rewrite(page: Page, text: string): Promise<void> {
  await code(page).focus();
  await page.keyboard.press("Control+a");
  await paste(page, text);
  await expect(page.locator(".cm-content")).toBeFocused();
}

export async function openExample(page: Page, title: string | RegExp): Promise<void> {
  await button(page, "Your Python").click();
  await page.getByRole("dialog").getByRole("button", { name: title }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/\.py$/);
  await drawn(page);
}
