import type { Locator, Page } from "@playwright/test";
import { parseAddress, type Address } from "../src/state/address";
import { expect } from "./fixture";

/** Waits until every timeline shows the whole of its view, and the summary is of the same run. */
export async function drawn(page: Page, timelines = 1): Promise<void> {
  await expect(page.locator('.stage[aria-busy="false"] .lanes[data-ready="true"]')).toHaveCount(timelines);
}

export async function visit(page: Page, fragment = ""): Promise<void> {
  await page.goto(`./#${fragment}`);
  await drawn(page);
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export function findings(page: Page): Locator {
  return page.getByRole("list", { name: "Findings" });
}

export function figure(page: Page, label: string): Locator {
  return page.locator(".figures > div", { has: page.getByText(label, { exact: true }) }).locator("dd");
}

export function address(page: Page): Address {
  return parseAddress(page.url());
}

/** Reloads once the address has caught up, which it does within a second of the page. */
export async function reload(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  await page.reload();
}

export async function type(page: Page, label: string, text: string): Promise<Locator> {
  const field = page.getByRole("textbox", { name: label, exact: true });
  await field.fill(text);
  await field.press("Enter");
  return field;
}

/** What the canvas of the first timeline shows. */
export function picture(page: Page): Promise<string> {
  return page
    .locator(".lanes canvas.timeline-canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

export async function copied(page: Page, label: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, label).last().click();
  await expect(button(page, "Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}
