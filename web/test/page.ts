import { AxeBuilder } from "@axe-core/playwright";
import type { Download, Locator, Page } from "@playwright/test";
import { parseAddress, type Address } from "../src/state/address";
import type { Lesson, Parsed, Text } from "../src/wire";
import { expect } from "./fixture";

/** Waits until every timeline shows the whole of its view, and the summary is of the same run. */
export async function drawn(page: Page, timelines = 1): Promise<void> {
  await expect(page.locator('.tracks[aria-busy="false"] .lanes[data-ready="true"]')).toHaveCount(timelines);
}

/** The same for a slide, which may show two variants. */
export async function slideDrawn(page: Page): Promise<void> {
  await expect(page.locator('.tracks[aria-busy="false"]:not(:has(.lanes:not([data-ready="true"])))')).toBeVisible();
}

/** Opens a picture. A lesson opens at its sandbox, unless the fragment names a step. */
export async function visit(page: Page, fragment = ""): Promise<void> {
  const isStep = /\b(beat|step)=/.test(fragment);
  await page.goto(`./#${isStep ? fragment : `step=sandbox&${fragment}`}`);
  await (isStep ? slideDrawn(page) : drawn(page));
}

/** The fragment of an experiment's link, from the page's server unless another's address is given. */
export async function fragmentOf(page: Page, experiment: string, url = ""): Promise<string> {
  return ((await (await page.request.post(`${url}api/parse`, { data: experiment })).json()) as Parsed).fragment;
}

export async function openExperiment(page: Page, experiment: string, fields = ""): Promise<void> {
  await visit(page, (await fragmentOf(page, experiment)) + (fields && `&${fields}`));
}

/** Opens the steps that a lesson keeps beside its first variant's program. */
export async function openSteps(page: Page, id: string, fields = ""): Promise<void> {
  const { variants } = (await (await page.request.get(`api/lessons/${id}`)).json()) as Lesson;
  await openExperiment(page, JSON.stringify(variants[0]?.steps), fields);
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

/** The length of the view in the address, which is endless for the whole run. */
export function viewLength(page: Page): number {
  const { view } = address(page);
  return view ? view.end - view.start : Infinity;
}

export async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${String(locator)} is not on the screen`);
  return box;
}

/** The rules of accessibility that the page, or a part of it, breaks, each with its place. */
export async function violations(page: Page, part = "html"): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.join()}`));
}

/** Does something that saves a file, and returns the file. */
export async function downloaded(page: Page, action: () => Promise<void>): Promise<Download> {
  return (await Promise.all([page.waitForEvent("download"), action()]))[0];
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

export async function drop(page: Page, name: string, contents: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...contents]] as const,
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function lessonOf(page: Page, id = address(page).lesson ?? ""): Promise<Lesson> {
  return (await (await page.request.get(`api/lessons/${id}`)).json()) as Lesson;
}

/** A text of the server's as the page shows it, where backquotes have become marks of code. */
export function shown(text: Text | undefined, language = "en"): string {
  return text?.[language]?.replaceAll("`", "").trim() ?? "missing";
}

/** The texts that are cut short with an ellipsis. */
export function cutShort(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("main *")]
      .filter((one) => one.scrollWidth > one.clientWidth && getComputedStyle(one).textOverflow === "ellipsis")
      .map((one) => one.textContent),
  );
}
