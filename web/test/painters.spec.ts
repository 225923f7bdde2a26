// The page's canvas and the server's SVG are two painters with one set of rules. Each case here is given to both.
import type { Page } from "@playwright/test";
import look from "../../trace/tile/look.json" with { type: "json" };
import { exported } from "./export";
import { expect, test } from "./fixture";
import { openExperiment, visit } from "./page";

// The plot is then about as wide as a slide's, so that both have room for the same marks.
test.use({ contextOptions: { reducedMotion: "reduce" }, viewport: { width: 1000, height: 1100 } });

interface Written {
  text: string;
  x: number;
  y: number;
}

/** Notes what the timeline's canvas has written since it was last cleared. */
function watchText(): void {
  const { prototype } = CanvasRenderingContext2D;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- They are applied to the same object.
  const { fillText, fillRect } = prototype;
  const written: Written[] = [];
  Object.assign(window, { written });
  prototype.fillText = function (text, x, y) {
    if (this.canvas.matches(".timeline-canvas")) written.push({ text, x, y });
    fillText.call(this, text, x, y);
  };
  prototype.fillRect = function (x, y, width, height) {
    if (this.canvas.matches(".timeline-canvas") && x === 0 && y === 0) written.length = 0;
    fillRect.call(this, x, y, width, height);
  };
}

async function onScreen(page: Page): Promise<Written[]> {
  return page.evaluate(() => (window as unknown as { written: Written[] }).written);
}

/** What a slide writes between its ruler and its legend. */
async function onSlide(page: Page, svg: string): Promise<Written[]> {
  const all = await page.evaluate((svg) => {
    const texts = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text");
    return [...texts].map((node) => ({
      text: node.textContent,
      x: Number(node.getAttribute("x")),
      y: Number(node.getAttribute("y")),
    }));
  }, svg);
  const legend = all.findIndex(({ text }) => text === "Simulated threads");
  return all.slice(0, legend).filter(({ x, y }) => x > 24 && y > 40);
}

/** The lanes' names, figures and counts of marks. A low lane has its figure without the word. */
function gutter(written: Written[], left: number): string[] {
  return written
    .filter(({ x, text }) => x < left && !text.endsWith("in all"))
    .map(({ text }) => text.replace(/^(held|holds|runs|busy) | (busy|queued)$/, ""))
    .sort();
}

const boundedQueue = `{duration: 40ms, queues: {jobs: 20}, threads: [
  {name: maker, steps: [{put: jobs}, {put: jobs}, {put: jobs}, {put: jobs}, {put: jobs}, {sleep: 1s}]}]}`;

const cases: Record<string, { lesson?: string; experiment?: string; says: RegExp[] }> = {
  "failed wake-ups": { lesson: "thrashing&view=4300000-4320000", says: [/^Thrashing/, /^failed wake-up$/] },
  "a density and priorities": {
    lesson: "priority-inversion&view=0-40000000",
    says: [/^Priority inversion ×\d+$/, /^failed wake-up$/, /^holds the GIL$/],
  },
  "a race": { lesson: "refcount-race", says: [/^Reference count race/, /^refs \d/] },
  "locks, and what a thread waits for": { lesson: "deadlock", says: [/^Deadlock/, /^waits for a$/, /^waits for b$/] },
  "GILs with one thread each": {
    experiment: `{python: "3.13", cores: 2, threads: [{name: worker, count: 2, interpreter: true, steps: [{python: 20ms}]}]}`,
    says: [/^Interp\. \d · GIL$/],
  },
  "a box for each process": {
    experiment: `{cores: 2, threads: [{name: worker, count: 2, process: true, steps: [{python: 20ms}]}]}`,
    says: [/^Process 1 · GIL$/, /^Process 2 · GIL$/],
  },
  "the call that a thread waits in": {
    experiment: `{threads: [{name: server, steps: [{recv: request}]}, {name: client, steps: [{sleep: 5ms}, {send: request}]}]}`,
    says: [/^recv\(\) · I\/O/],
  },
  "a bounded queue": { experiment: boundedQueue, says: [/^5$/] },
  "folds of threads and of idle cores": {
    experiment: `{duration: 50ms, cores: 64, threads: [{name: hog, count: 12, steps: [{python: forever}]}]}`,
    says: [/^full height: \d+ cores$/],
  },
};

for (const [name, { lesson, experiment, says }] of Object.entries(cases)) {
  test(`the screen and a slide agree on ${name}`, async ({ page }) => {
    await page.addInitScript(watchText);
    await (experiment ? openExperiment(page, experiment) : visit(page, `lesson=${lesson}`));
    const svg = await exported(page, "SVG");
    const [screen, slide] = [await onScreen(page), await onSlide(page, svg)];

    expect(gutter(screen, 108).length).toBeGreaterThan(3);
    expect(gutter(slide, 150)).toEqual(gutter(screen, 108));
    for (const painted of [screen, slide]) {
      const texts = painted.map(({ text }) => text);
      expect(texts).toEqual(expect.arrayContaining(says.map((text) => expect.stringMatching(text))));
    }
  });
}

test("5 items of 20 fill a quarter of a queue's lane, on the screen and on a slide", async ({ page }) => {
  await openExperiment(page, boundedQueue);
  const svg = await exported(page, "SVG");
  const shares = await page.evaluate(
    async ({ svg, colours }) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      return [document.querySelector<HTMLCanvasElement>(".timeline-canvas") ?? image, image].map((picture) => {
        const context = new OffscreenCanvas(1, picture.height).getContext("2d");
        context?.drawImage(picture, -Math.round(picture.width * 0.53), 0);
        const column = Array.from({ length: picture.height }, (_, y) => {
          const [r = 0, g = 0, b = 0] = context?.getImageData(0, y, 1, 1).data ?? [];
          return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, "0")}`;
        });
        const [roof, floor] = [column.indexOf(colours.level), column.lastIndexOf(colours.level) + 1];
        const top = column.findLastIndex((colour, y) => y < roof - 2 && colour !== colours.empty) + 1;
        return (floor - roof) / (floor - top);
      });
    },
    { svg, colours: { level: look.paints.level.fill.light, empty: look.paints.none.fill.light } },
  );
  expect(shares).toEqual([expect.closeTo(0.25, 1), expect.closeTo(0.25, 1)]);
});
