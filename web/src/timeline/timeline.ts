import { effect, signal, untracked } from "@preact/signals";
import type { Language } from "../i18n";
import type { Finding, Layout, Show, Visits } from "../wire";
import { lengthOf, resolve, type Axis } from "./axis";
import { Brush } from "./brush";
import { Curtain } from "./curtain";
import { element } from "./dom";
import { findingRows, inNanoseconds, type Flag } from "./findings";
import { arrange, type Geometry } from "./geometry";
import { Gestures, type Point } from "./gestures";
import { Coarsening, restMs } from "./coarsening";
import { hitAt, type CodePlace } from "./hover";
import { keyOfRun, legendOf, type Explain } from "./legend";
import { look, word, type Theme } from "./look";
import { Overlay } from "./overlay";
import { paint } from "./paint";
import type { VariableLane } from "./paint-variables";
import { isTooDense, RunView, type Picture } from "./picture";
import { keyOfPicture } from "./seen";
import { showsMark } from "./show";
import { simplify } from "./simplify";
import type { Store } from "./store";
import "./timeline.css";

export interface TimelineOptions {
  /** When it changes, the old picture stays until the new one is ready. */
  source: Store | null;
  findings: readonly Finding[];
  /** When a line of the program ran. */
  visits?: Visits;
  variables: readonly VariableLane[];
  /** What a slide draws. Without it, everything is drawn. */
  show?: Show;
  /** Draws only up to the playhead. */
  revealing?: boolean;
  theme: Theme;
  language: Language;
  /** The smallest text is 12 px times this. */
  scale: number;
  /** Whether to take the height that the lanes need, or to fill the host, which must be a flex column. */
  fit: "content" | "fill";
  /** With "content", the height that the lanes shrink to stay within, as far as they can. */
  ceiling: number;
  /** It explains every run on the axis, so one of several timelines needs it. */
  legend: boolean;
  overview: boolean;
  ruler: boolean;
  explain?: Explain;
  /** Called when a finding's label is clicked, as the view zooms to it. */
  onFinding?: (finding: Finding) => void;
  /** Called when a click picks out a thread, before the playhead moves there. */
  onCode?: (place: CodePlace) => void;
}

const defaults: TimelineOptions = {
  source: null,
  findings: [],
  variables: [],
  theme: "light",
  language: "en",
  scale: 1,
  fit: "content",
  ceiling: Infinity,
  legend: true,
  overview: true,
  ruler: true,
};

const noFindings: readonly Finding[] = [];

/** How long a run that has not yet reached the end of the view may keep its predecessor on show. */
const keepOldMs = 150;

/** Remembers the last result, for as long as the values that it came from stay the same. */
function lastOf<T>(): (values: unknown[], make: () => T) => T {
  let last: { values: unknown[]; result: T } | undefined;
  return (values, make) => {
    if (last?.values.length !== values.length || last.values.some((value, i) => value !== values[i]))
      last = { values, result: make() };
    return last.result;
  };
}

/** A run that is on show, or about to be. */
interface Displayed {
  store: Store;
  findings: readonly Finding[];
  /** When it was asked for. */
  since: number;
  geometry: ReturnType<typeof lastOf<Geometry>>;
}

/**
 * The lanes of one run, on an axis that it may share with others. The host has
 * data-stale="true" while it shows an earlier run, and data-ready="true" once the view is whole.
 */
export class Timeline {
  /** The ids of the folds that are open. */
  readonly opened = signal<readonly string[]>([]);

  private readonly options = signal(defaults);
  private readonly canvas = Object.assign(element("canvas", "canvas"), { width: 0, height: 0 });
  /** An opaque canvas is copied to the screen, not blended, which without a GPU takes a third of the time. */
  private readonly context = this.canvas.getContext("2d", { alpha: false });
  private readonly spacer = element("div", "spacer");
  private readonly scroller = element("div", "scroller", this.spacer);
  private readonly overlay = new Overlay();
  private readonly curtain = new Curtain();
  private readonly plot = element("div", "plot", this.canvas, this.curtain.node, this.scroller, ...this.overlay.nodes);
  private readonly legend = element("div", "legend");
  private readonly root = element("div", "root", this.plot, this.legend);
  private readonly coarsening = new Coarsening();
  private readonly stops: (() => void)[];
  private readonly memo = {
    brush: lastOf<Brush>(),
    legend: lastOf<unknown>(),
    picture: lastOf<unknown>(),
  };

  private shown: Displayed | null = null;
  private coming: Displayed | null = null;
  private picture: Picture | null = null;
  private flags: Flag[] = [];
  private pointer: Point | null = null;
  private frame = 0;
  private later = 0;
  private stale = true;
  private destroyed = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly axis: Axis,
    options: Partial<TimelineOptions> = {},
  ) {
    host.append(this.root);
    Object.assign(this.scroller, { tabIndex: 0, role: "img" });
    this.update(options);
    this.listen();
    const resizes = new ResizeObserver(() => this.repaint());
    resizes.observe(this.plot);
    const watch = (read: () => unknown, act: () => void) =>
      effect(() => {
        read();
        untracked(act);
      });
    this.stops = [
      () => resizes.disconnect(),
      watch(
        () => [
          this.options.value.source?.changes.value,
          this.opened.value,
          axis.range.value,
          axis.layouts.value,
          axis.keys.value,
        ],
        () => this.repaint(),
      ),
      // Subscribing at once, not in the next frame, brings the picture a frame sooner.
      watch(
        () => this.options.value.source?.layout.value,
        () => {
          this.admit();
          const layout = this.shown?.store.layout.peek();
          if (this.shown && layout && !this.coming) this.runView(this.shown, layout).subscribe();
        },
      ),
      watch(
        () => [axis.playhead.value, axis.selection.value],
        () => this.schedule(),
      ),
    ];
  }

  update(options: Partial<TimelineOptions>): void {
    const before = this.options.peek();
    if (Object.entries(options).every(([key, value]) => before[key as keyof TimelineOptions] === value)) return;
    const next = { ...before, ...options };
    const findings = showsMark(next.show, "findings") ? next.findings : noFindings;
    if (next.source !== before.source) {
      const store = next.source !== this.shown?.store && next.source;
      this.coming = store ? { store, findings, since: performance.now(), geometry: lastOf() } : null;
      this.host.dataset.ready = "false";
      this.host.dataset.stale = "true";
    }
    const { style, dataset } = this.root;
    for (const [name, colour] of Object.entries(look.colours))
      style.setProperty(`--timeline-${name}`, colour[next.theme]);
    style.font = `${12 * next.scale}px/1.4 ${look.font}`;
    for (const run of [this.shown, this.coming]) if (run?.store === next.source) run.findings = findings;
    dataset.fit = next.fit;
    this.legend.hidden = !next.legend;
    this.scroller.ariaLabel = word("timeline");
    this.options.value = next;
  }

  destroy(): void {
    this.destroyed = true;
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.later);
    this.axis.show(this, null);
    this.axis.explain(this, null);
    this.root.remove();
  }

  private listen(): void {
    const { axis } = this;
    const hit = ({ x, y }: Point) => this.picture && hitAt(this.picture, this.flags, this.options.peek().scale, x, y);
    new Gestures(this.plot, axis, {
      picture: () => this.picture,
      point: (at) => {
        this.pointer = at;
        this.schedule();
      },
      click: (at) => {
        const { flag, fold, code } = hit(at) ?? {};
        if (flag) this.visit(flag.finding);
        if (fold) this.toggle([fold.id]);
        if (code) this.options.peek().onCode?.(code);
        return !!(flag ?? fold) || code?.t_ns !== undefined;
      },
      doubleClick: (at) => {
        const { span, flag, fold } = hit(at) ?? {};
        if (flag || fold || !this.picture) return;
        axis.gesture();
        if (span && lengthOf(span.range) < lengthOf(this.picture.time.range) * 0.7) axis.frame(span.range);
        else axis.zoomBy(1 / 4, axis.pointer ?? 0.5, 300);
      },
    });
    this.canvas.addEventListener("contextrestored", () => {
      this.memo.brush = lastOf();
      this.repaint();
    });
    this.scroller.addEventListener("scroll", () => this.repaint());
    this.scroller.addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() !== "o" || event.ctrlKey || event.metaKey || event.altKey) return;
      this.toggle(this.picture?.geometry.rows.flatMap(({ lane }) => (lane.members ? lane.id : [])) ?? []);
    });
    this.overlay.moreButton.addEventListener("click", () =>
      this.scroller.scrollBy(0, this.scroller.clientHeight * 0.8),
    );
    this.overlay.zoomButton.addEventListener("click", () => {
      const selection = axis.selection.peek();
      axis.gesture();
      if (selection) axis.frame(selection);
    });
  }

  private visit(finding: Finding): void {
    const focus = inNanoseconds(finding.focus);
    this.axis.gesture();
    this.axis.frame(focus);
    this.axis.playhead.value = focus.start;
    this.options.peek().onFinding?.(finding);
  }

  private toggle(folds: string[]): void {
    const others = this.opened.peek().filter((id) => !folds.includes(id));
    this.opened.value = others.length < this.opened.peek().length ? others : [...others, ...folds];
  }

  private repaint(): void {
    this.stale = true;
    this.schedule();
  }

  private schedule(): void {
    if (this.frame || this.destroyed) return;
    this.frame = requestAnimationFrame(() => {
      if (this.stale) this.draw();
      this.frame = 0;
      this.stale = false;
      this.decorate();
    });
  }

  private runView(run: Displayed, layout: Layout, coarsening = 0): RunView {
    const { scale, fit, ceiling, overview, ruler, variables, show } = this.options.peek();
    const extent = this.axis.extentWith(this, layout);
    const { start, end } = resolve(this.axis.view.peek(), extent);
    const ends = layout.ending === "finished" || layout.ending === "interrupted";
    const request = {
      width: this.plot.clientWidth,
      height: fit === "fill" ? this.plot.clientHeight : null,
      ceiling,
      scale,
      overview,
      ruler,
      findingRows: findingRows(run.findings),
      variableRows: variables.length,
      opened: this.opened.peek(),
      show,
      timed: !!show && ends && start <= 0 && layout.end_ns <= end,
    };
    const geometry = run.geometry([layout, ...Object.values(request)], () => arrange(layout, request));
    const scroll = Math.min(this.scroller.scrollTop, Math.max(geometry.rowsHeight - geometry.lanes.height, 0));
    return new RunView(run.store, layout, geometry, this.axis.view.peek(), scroll, extent, coarsening);
  }

  /** Puts the coming run on show once it has a picture of the view. */
  private admit(): void {
    const layout = this.coming?.store.layout.peek();
    if (!this.coming || !layout || this.plot.clientWidth === 0) return;
    const { store, since } = this.coming;
    const view = this.axis.view.peek();
    const remainingMs = since + keepOldMs - performance.now();
    // A live recording has no predecessor, and its end is not worth waiting for.
    const live = !this.shown && layout.meta.origin === "measured";
    if (!layout.done && !live && remainingMs > 0 && (lengthOf(view) <= 0 || layout.end_ns < view.end)) {
      setTimeout(() => this.repaint(), remainingMs);
      return;
    }
    const runView = this.runView(this.coming, layout);
    runView.subscribe();
    if (!runView.covered() && !store.lost) return;
    this.shown = this.coming;
    this.coming = null;
  }

  private draw(): void {
    const { theme, language, scale, visits, variables, show, explain } = this.options.peek();
    const { context } = this;
    if (this.plot.clientWidth === 0 || !context) return;
    this.admit();
    const layout = this.shown?.store.layout.peek();
    if (!this.shown || !layout) return;

    this.axis.show(this, layout);
    const began = performance.now();
    const coarsening = this.coarsening.levelsFor(this.shown.store, lengthOf(this.axis.view.peek()), began);
    const { findings } = this.shown;
    const runView = this.runView(this.shown, layout, coarsening);
    const ready = !this.coming && runView.subscribe() && coarsening === 0 && layout.done;
    const brush = this.brush(context);
    // Tiles out of view arrive, and other runs come, without changing the picture.
    this.memo.picture([brush, findings, visits, variables, language, ...runView.inputs()], () => {
      this.picture = simplify(runView.picture({ findings, visits, variables, show, opened: this.opened.peek() }));
      this.flags = paint(brush, this.picture);
      this.coarsening.took(performance.now() - began);
      this.resize(this.picture.geometry);
      this.overlay.avoidNames(this.picture, scale);
      this.overlay.showMore(this.picture);
      this.axis.explain(this, show ? keyOfPicture(this.picture, scale) : keyOfRun(layout));
    });
    const keys = this.axis.keys.peek();
    this.memo.legend([keys, theme, language, scale], () =>
      this.legend.replaceChildren(...legendOf([...keys.values()], theme, scale, explain)),
    );
    this.host.dataset.ready = String(ready);
    this.host.dataset.stale = String(!!this.coming);
    if (ready && this.picture) this.shown.store.tooDense.value = isTooDense(this.picture);

    clearTimeout(this.later);
    if (coarsening > 0) this.later = window.setTimeout(() => this.repaint(), restMs);
    else if (ready) this.later = window.setTimeout(() => runView.prefetch());
  }

  private brush(context: CanvasRenderingContext2D): Brush {
    const { theme, scale } = this.options.peek();
    return this.memo.brush([theme, scale, devicePixelRatio], () => new Brush(context, theme, scale, devicePixelRatio));
  }

  private resize({ width, height, lanes, rowsHeight, least, most }: Geometry): void {
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.plot.style.height = `${this.options.peek().fit === "fill" ? least : height}px`;
    this.plot.style.maxHeight = most === undefined ? "" : `${most}px`;
    this.scroller.style.top = `${lanes.top}px`;
    this.spacer.style.height = `${rowsHeight}px`;
  }

  private decorate(): void {
    const { picture, pointer, overlay } = this;
    if (!picture) return;
    const { theme, scale, revealing } = this.options.peek();
    if (this.context)
      this.curtain.cover(picture, this.brush(this.context), revealing ? this.axis.playhead.peek() : null);
    const hit = pointer && hitAt(picture, this.flags, scale, pointer.x, pointer.y);
    overlay.showPlayhead(picture, this.axis.playhead.peek());
    overlay.showSelection(picture, this.axis.selection.peek());
    overlay.showHit(picture, hit, pointer?.clientX ?? 0, pointer?.clientY ?? 0, theme, scale);
    const onTop = pointer && pointer.y < picture.geometry.findings.top && pointer.x >= picture.time.left;
    this.plot.style.cursor = (hit?.flag ?? hit?.fold) ? "pointer" : onTop ? "ew-resize" : "";
  }
}
