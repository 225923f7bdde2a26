// What a timeline really draws, read from its pixels and its tooltips. Each function takes the timeline's number.
import type { Page } from "@playwright/test";
import look from "../../trace/tile/look.json" with { type: "json" };
import { boxOf } from "./page";

/** A point of a timeline, from shares of its width and height. */
export async function at(page: Page, x: number, y: number, timeline = 0): Promise<[number, number]> {
  const box = await boxOf(page.locator(".timeline-plot").nth(timeline));
  return [box.x + box.width * x, box.y + box.height * y];
}

/** Moves down a timeline until the tooltip says something, and returns where. */
export async function find(page: Page, x: number, text: RegExp, timeline = 0): Promise<[number, number]> {
  const seen = new Set<string>();
  for (let y = 0.05; y < 1; y += 0.02) {
    const point = await at(page, x, y, timeline);
    await page.mouse.move(...point);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (const said of await page.locator(".timeline-tip:visible").allTextContents()) {
      if (text.test(said)) return point;
      seen.add(said);
    }
  }
  throw new Error(`no tooltip says ${String(text)}, only:\n${[...seen].join("\n")}`);
}

/** For each column in the middle of a timeline's plot, how many pixels show Python in each thread's colour, the commonest first. */
function runningByTone(page: Page, timeline: number): Promise<number[][]> {
  const canvas = page.locator(".timeline-canvas").nth(timeline);
  const tones = Object.entries(look.paints).filter(([name]) => name.startsWith("python-"));
  return canvas.evaluate(
    (canvas: HTMLCanvasElement, colours) => {
      const [from, width] = [Math.round(canvas.width * 0.3), Math.round(canvas.width * 0.6)];
      const pixels = new Uint32Array(
        canvas.getContext("2d")?.getImageData(from, 0, width, canvas.height).data.buffer ?? new ArrayBuffer(0),
      );
      const byTone = colours.map((colour) => {
        const [wanted] = new Uint32Array(
          Uint8Array.of(...[1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16)), 255).buffer,
        );
        const columns = Array.from({ length: width }, () => 0);
        pixels.forEach((pixel, i) => (columns[i % width] = (columns[i % width] ?? 0) + Number(pixel === wanted)));
        return { columns, total: columns.reduce((sum, count) => sum + count, 0) };
      });
      return byTone.sort((a, b) => b.total - a.total).map(({ columns }) => columns);
    },
    tones.map(([, { fill }]) => fill.light),
  );
}

/** The same, for all threads together. */
export async function running(page: Page, timeline = 0): Promise<number[]> {
  return (await runningByTone(page, timeline)).reduce((sums, columns) => sums.map((sum, x) => sum + (columns[x] ?? 0)));
}

/** The least of the busiest thread's columns over the greatest: near 1 for steady shares, and far lower for single turns. */
export async function evenness(page: Page, timeline = 0): Promise<number> {
  const [columns = []] = await runningByTone(page, timeline);
  return Math.min(...columns) / Math.max(...columns);
}
