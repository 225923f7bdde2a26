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

/** Decodes a GIF in the browser. Its first, middle and last frames each get a checksum of their left and right thirds. */
export async function framesOf(page: Page, path: string) {
  return page.evaluate(
    async (base64) => {
      const data = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const decoder = new ImageDecoder({ data, type: "image/gif" });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount = 0, repetitionCount } = decoder.tracks.selectedTrack ?? {};
      const frames = [];
      let size: number[] = [];
      for (const frameIndex of [0, frameCount >> 1, frameCount - 1]) {
        const { image } = await decoder.decode({ frameIndex });
        const { displayWidth: width, displayHeight: height } = image;
        size = [width, height];
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context?.drawImage(image, 0, 0);
        const [left, right] = [0, (2 * width) / 3].map((x) =>
          context?.getImageData(x, 0, width / 3, height).data.reduce((sum, byte) => (sum * 31 + byte) | 0),
        );
        frames.push({ left, right, ms: (image.duration ?? 0) / 1000 });
      }
      return { size, loops: repetitionCount === Infinity, frames };
    },
    await readFile(path, "base64"),
  );
}
