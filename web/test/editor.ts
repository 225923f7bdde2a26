import type { Locator, Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { expect } from "./fixture";
import { downloaded } from "./page";

export const start = `# My notes.
threads:
  - name: hog # computes
    steps:
      - python: 1ms
      - io: 2ms
  - name: idle
    steps:
      - sleep: 3ms
`;

export async function openBuild(page: Page) {
  await page.getByRole("tab", { name: "Build" }).click();
  const editor = page.locator(".editor");
  const yaml = editor.getByRole("textbox", { name: "Experiment as YAML" });
  const status = editor.getByRole("status");
  const group = (name: string) => editor.getByRole("group", { name, exact: true });
  const runs = async () => {
    await expect(status).toHaveAttribute("aria-busy", "false");
    await expect(status).toHaveText("Each change runs at once.");
  };
  return { editor, yaml, status, group, runs };
}

/** Opens the editor with the text above. */
export async function build(page: Page, url = "./") {
  await page.goto(`${url}${url.includes("#") ? "&" : "#"}step=sandbox`);
  const parts = await openBuild(page);
  await parts.yaml.fill(start);
  await expect(parts.group("Thread idle")).toBeVisible();
  await parts.runs();
  return parts;
}

export async function enter(page: Page, field: Locator, text: string) {
  await field.fill(text);
  await page.keyboard.press("Enter");
}

/** Gives a file to the Open button within an element. */
export function choose(scope: Locator, name: string, contents: string | Buffer): Promise<void> {
  const file = { name, buffer: Buffer.from(contents), mimeType: "application/octet-stream" };
  return scope.locator("input[type=file]").first().setInputFiles(file);
}

/** Presses Ctrl+S, and returns the file. */
export async function save(page: Page): Promise<{ name: string; text: string }> {
  const download = await downloaded(page, () => page.keyboard.press("Control+s"));
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}
