// The parts of the page that explore a program, or schedule it by hand.
import type { Page } from "@playwright/test";
import { expect } from "./fixture";
import { button } from "./page";

/** It loses an update wherever a switch can fall inside line 5. */
export const counter = `import threading
n = 0
def add():
    global n
    n += 1
a = threading.Thread(target=add, name="a")
b = threading.Thread(target=add, name="b")
a.start(); b.start()
a.join(); b.join()
assert n == 2, f"n is {n}"
print(n)
`;

export const explorer = (page: Page) => page.getByRole("region", { name: "Can it go wrong?" });
export const board = (page: Page) => page.getByRole("region", { name: "Be the scheduler" });
export const thread = (page: Page, name: string) => board(page).getByRole("listitem", { name, exact: true });
export const holders = (page: Page) => page.getByRole("list", { name: "Who holds what" });
export const chosenBadge = (page: Page) => page.locator(".badge", { hasText: "Chosen schedule" }).first();

export function move(page: Page, name: string, kind: "Line" | "Instruction" | "Run on") {
  return button(board(page), `${name}: ${kind}`);
}

/** Waits until the board is ready for its first move. */
export async function begun(page: Page): Promise<void> {
  await expect(chosenBadge(page)).toBeVisible();
  await expect(board(page)).toHaveAttribute("aria-busy", "false");
}

export async function keys(page: Page, ...all: string[]): Promise<void> {
  for (const key of all) await page.keyboard.press(key);
}
