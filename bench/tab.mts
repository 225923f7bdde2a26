import { launch, type Page } from "../web/test/chromium";
import { resident } from "./gilscope.mts";
import { quantile } from "./table.mts";

/** A new tab is still starting its own process, and a new picture is followed by its panels. */
const settleMs = 700;

/** Runs in the page. Notes each act of the user's, and each time that a timeline has drawn the whole of its view. */
function watch(): void {
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue !== "true" && (target as HTMLElement).dataset.ready === "true") performance.mark("drawn");
    }
  }).observe(document, { subtree: true, attributeFilter: ["data-ready"], attributeOldValue: true });
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue === "true" && (target as HTMLElement).dataset.stale === "false") performance.mark("begun");
    }
  }).observe(document, { subtree: true, attributeFilter: ["data-stale"], attributeOldValue: true });
  // Not "change", which a text area also fires when the editor takes its place.
  for (const type of ["click", "input", "keydown"])
    addEventListener(type, ({ timeStamp }) => performance.mark("act", { startTime: timeStamp }), true);
}

/** Runs in the page. Zooms in by 10% a frame and out again. Returns when each frame began, and when its script ended. */
async function sweep(steps: number): Promise<[began: number, ended: number][]> {
  const lanes = document.querySelector(".timeline-scroller") as HTMLElement;
  const { x, y, width } = lanes.getBoundingClientRect();
  const frames: [number, number][] = [];
  for (let step = 0; step <= 2 * steps; step++) {
    const wheel = { deltaY: step < steps ? -13 : 13, ctrlKey: true, clientX: x + width / 2, clientY: y + 50 };
    lanes.dispatchEvent(new WheelEvent("wheel", { ...wheel, bubbles: true, cancelable: true }));
    frames.push([await new Promise(requestAnimationFrame), performance.now()]);
  }
  return frames;
}

/** A page in a browser of its own, without a GPU, and the clocks and gauges on it. */
export class Tab {
  private blankMiB = 0;

  private constructor(readonly page: Page) {}

  static async use(work: (tab: Tab) => Promise<void>): Promise<void> {
    const browser = await launch();
    try {
      const tab = new Tab(await browser.newPage({ viewport: { width: 1920, height: 1080 } }));
      await tab.page.addInitScript(watch);
      await tab.settle();
      tab.blankMiB = await tab.memory();
      await work(tab);
    } finally {
      await browser.close();
    }
  }

  settle(ms = settleMs): Promise<void> {
    return this.page.waitForTimeout(ms);
  }

  /** Returns the milliseconds from the start of navigation to the first picture. */
  async visit(url: string): Promise<number> {
    await this.page.goto(url, { waitUntil: "commit" });
    return this.untilDrawn();
  }

  /** Milliseconds to the first picture after the last act or, with none, after the start of navigation. It has begun once any of it shows. */
  async untilDrawn(stage: "begun" | "drawn" = "drawn"): Promise<number> {
    const found = await this.page.waitForFunction(
      (stage) => {
        const from = performance.getEntriesByName("act").at(-1)?.startTime ?? 0;
        const drawn = performance.getEntriesByName(stage).find(({ startTime }) => startTime > from);
        return drawn ? drawn.startTime - from : 0;
      },
      stage,
      { polling: 100, timeout: 120_000 },
    );
    return found.jsonValue();
  }

  /** Milliseconds from an act to the first frame in which something matches the selector. */
  async until(selector: string, act: () => Promise<unknown>): Promise<number> {
    const found = this.page.waitForFunction(
      (selector) =>
        document.querySelector(selector)
          ? performance.now() - (performance.getEntriesByName("act").at(-1)?.startTime ?? NaN)
          : 0,
      selector,
    );
    await act();
    return (await found).jsonValue();
  }

  /** The resident MiB of all the browser's processes, beyond those of a blank page. */
  async memory(): Promise<number> {
    const session = await this.page.context().browser()?.newBrowserCDPSession();
    const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
    return processInfo.reduce((sum, { id }) => sum + resident(id, "now"), -this.blankMiB);
  }

  /** The compressed KB of the page's own files, without the data of runs. */
  download(): Promise<number> {
    return this.page.evaluate(() =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter(({ name }) => !name.includes("/api/"))
        .reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).encodedBodySize / 1000, 0),
    );
  }

  async zoom(steps: number) {
    const frames = await this.page.evaluate(sweep, steps);
    const gaps = (edge: 0 | 1) => frames.slice(1).map((frame, i) => frame[edge] - (frames[i]?.[edge] ?? NaN));
    return {
      "Frame p95, ms": quantile(gaps(0), 0.95),
      "Late frames, %": (100 * gaps(0).filter((ms) => ms > 25).length) / (2 * steps),
      "Between scripts p95, ms": quantile(gaps(1), 0.95),
    };
  }
}
