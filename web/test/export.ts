import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { test } from "./fixture";
import { button, downloaded } from "./page";

/** Saves a format from the Share dialog, which it opens if need be, and returns the file's path. */
export async function save(page: Page, format: string): Promise<string> {
  const dialog = page.getByRole("dialog");
  if (await dialog.isHidden()) await button(page, "Share").click();
  const download = await downloaded(page, () => button(dialog, new RegExp(`^${format}`)).click());
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function exported(page: Page, format: string): Promise<string> {
  return readFile(await save(page, format), "utf8");
}
