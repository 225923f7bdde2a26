// Times a live recording from an event in the program to the frame that shows it.
import look from "../sim/tile/look.json" with { type: "json" };
import { withLive } from "../web/test/live";
import { program } from "./inputs.mts";
import { Tab } from "./tab.mts";
import { quantile, type Table } from "./table.mts";

const warmUpMs = 1000;
const measuredMs = 6000;

/** Runs in the page. Notes the end of each frame, with the number of spans of a colour that the timeline drew in it. */
function countSpans(colour: string): void {
  const { prototype } = CanvasRenderingContext2D;
  const [fillRect, rect] = [Reflect.get(prototype, "fillRect"), Reflect.get(prototype, "rect")];
  let [count, clipRight] = [0, 0];
  prototype.rect = function (x, y, width, height) {
    clipRight = x + width;
    rect.call(this, x, y, width, height);
  };
  prototype.fillRect = function (x, y, width, height) {
    fillRect.call(this, x, y, width, height);
    if (this.fillStyle !== colour || x >= clipRight || !this.canvas.matches(".timeline-canvas")) return;
    count++;
    if (count > 1) return;
    // A timer fires only once the browser has painted the frame.
    setTimeout(() => {
      performance.mark("spans", { detail: { count, at: Date.now() } });
      count = 0;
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
      withLive([program("marked"), String(computing), String(serving)], async ({ url, endInput, lines }) => {
        await tab.page.addInitScript(countSpans, look.paints.collector.fill.light);
        await tab.page.goto(url);
        const from = Date.now() + warmUpMs;
        const events: number[] = [];
        for await (const line of lines) {
          if (Number(line) > from + measuredMs) break;
          events.push(Number(line));
        }
        await tab.settle();
        const frames = await tab.page.evaluate(() =>
          performance
            .getEntriesByName("spans")
            .map((mark) => (mark as PerformanceMark).detail as { count: number; at: number }),
        );
        endInput();
        const delays = events.flatMap((happened, earlier) => {
          const shown = frames.find(({ count }) => count > earlier)?.at ?? NaN;
          if (!(shown > happened))
            throw new Error(`${work}: collection ${earlier + 1} was not drawn after it happened.`);
          return happened < from ? [] : shown - happened;
        });
        table.note(work, { "Median, ms": quantile(delays, 0.5), "Slowest, ms": quantile(delays, 1) });
      }),
    );
  }
}
