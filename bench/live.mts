// Times a live recording from an event in the program to the frame that shows it.
import look from "../trace/tile/look.json" with { type: "json" };
import { withLive } from "../web/test/live";
import { program } from "./inputs.mts";
import { Tab } from "./tab.mts";
import { quantile, type Table } from "./table.mts";

const warmUpMs = 1000;
const measuredMs = 6000;

interface Frame {
  at: number;
  count: number;
}

/** Runs in the page. Notes when each frame ends, and how many boxes of a colour it drew in the row of the latest. */
function countBoxes(colour: string): void {
  const fillRect = Reflect.get(CanvasRenderingContext2D.prototype, "fillRect");
  let boxes: { x: number; y: number }[] = [];
  CanvasRenderingContext2D.prototype.fillRect = function (x, y, width, height) {
    fillRect.call(this, x, y, width, height);
    if (this.fillStyle !== colour || !this.canvas.matches(".timeline-canvas")) return;
    boxes.push({ x, y });
    if (boxes.length > 1) return;
    // A timer fires only once the browser has painted the frame.
    setTimeout(() => {
      const latest = boxes.reduce((a, b) => (b.x > a.x ? b : a));
      const count = boxes.filter(({ y }) => y === latest.y).length;
      performance.mark("frame", { detail: { at: Date.now(), count } satisfies Frame });
      boxes = [];
    });
  };
}

export async function live(table: Table): Promise<void> {
  for (const [work, computing, serving] of [
    ["One thread, mostly asleep", 0, 0],
    ["… beside 2 that compute and 6 that serve", 2, 6],
    ["… beside 100 that serve", 0, 100],
  ] as const) {
    await Tab.use((tab) =>
      withLive([program("marked"), String(computing), String(serving)], async ({ url, lines }) => {
        await tab.page.addInitScript(countBoxes, look.paints.collector.fill.light);
        await tab.page.goto(url);
        const from = Date.now() + warmUpMs;
        const events: number[] = [];
        for await (const line of lines) {
          if (Number(line) > from + measuredMs) break;
          events.push(Number(line));
        }
        await tab.settle();
        const frames = await tab.page.evaluate(() =>
          performance.getEntriesByName("frame").map((mark) => (mark as PerformanceMark).detail as Frame),
        );
        const delays = events.flatMap((happened, earlier) => {
          if (happened < from) return [];
          const shown = frames.find(({ at, count }) => at > from && count > earlier)?.at ?? NaN;
          if (shown > happened) return shown - happened;
          throw new Error(`${work}: collection ${earlier + 1} was not drawn after it happened.`);
        });
        table.note(work, { "Median, ms": quantile(delays, 0.5), "Slowest, ms": quantile(delays, 1) });
      }),
    );
  }
}
