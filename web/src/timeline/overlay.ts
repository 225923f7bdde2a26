// What moves without the lanes moving: these are elements, so that playing and pointing never repaint the canvas.
import { duration } from "../format";
import { lengthOf, type Range } from "./axis";
import { element } from "./dom";
import { nameHeight } from "./geometry";
import type { Hit, Tip } from "./hover";
import { swatch } from "./legend";
import { look, word, type Theme } from "./look";
import { nameLine } from "./paint-gutter";
import type { Picture } from "./picture";

function put(node: HTMLElement, box: { x: number; y: number; width?: number; height?: number } | null): void {
  node.hidden = !box;
  if (!box) return;
  node.style.transform = `translate(${box.x}px, ${box.y}px)`;
  if (box.width !== undefined) node.style.width = `${box.width}px`;
  if (box.height !== undefined) node.style.height = `${box.height}px`;
}

/** From the ruler to the foot of the lanes. */
function column({ geometry }: Picture): { y: number; height: number } {
  const y = geometry.ruler.top + geometry.ruler.height * 0.8;
  return { y, height: geometry.lanes.top + Math.min(geometry.lanes.height, geometry.rowsHeight) - y };
}

/** Where names stand above their lanes, a clip path for a column that leaves out the lines which hold them. */
function aroundNames(picture: Picture, scale: number): string {
  if (!picture.geometry.narrow) return "";
  const [left, right, { y }] = ["-1em", "calc(100% + 1em)", column(picture)];
  const gaps = picture.rows.flatMap((row) => {
    if (row.slim) return [];
    const edge = (side: number) =>
      Math.max(nameLine(row, scale) + (side * nameHeight * scale) / 2, picture.geometry.lanes.top) - y;
    return [`${right} ${edge(-1)}px`, `${left} ${edge(-1)}px`, `${left} ${edge(1)}px`, `${right} ${edge(1)}px`];
  });
  return `polygon(${[`${left} -1em`, `${right} -1em`, ...gaps, `${right} 100%`, `${left} 100%`].join()})`;
}

export class Overlay {
  readonly zoomButton = element("button", "zoom");
  readonly moreButton = element("button", "more");
  private readonly selection = element("div", "selection");
  private readonly outline = element("div", "outline");
  private readonly playhead = element("div", "playhead");
  private readonly bead = element("div", "bead");
  private readonly tokens = element("div", "tokens");
  private readonly tip = element("div", "tip");
  readonly nodes = [
    this.selection,
    this.outline,
    this.playhead,
    this.bead,
    this.tokens,
    this.zoomButton,
    this.moreButton,
    this.tip,
  ];
  private tipKey = "";

  constructor() {
    this.zoomButton.type = this.moreButton.type = "button";
    this.tip.role = "tooltip";
    for (const node of this.nodes) node.hidden = node !== this.tokens;
  }

  /** Keeps the playhead and the selection off the names of a picture's lanes. */
  avoidNames(picture: Picture, scale: number): void {
    this.playhead.style.clipPath = this.selection.style.clipPath = aroundNames(picture, scale);
  }

  /** Counts the lanes that are below the window on them, since a scroll bar may not show until it is used. */
  showMore({ geometry, scroll }: Picture): void {
    const foot = Math.ceil(scroll) + geometry.lanes.height;
    const count = geometry.rows.filter(({ top, height }) => top + height > foot).length;
    this.moreButton.hidden = count === 0;
    this.moreButton.textContent = word("moreLanes", String(count));
  }

  showPlayhead(picture: Picture, t: number | null): void {
    const { time, overview, geometry } = picture;
    const inView = t !== null && t >= time.range.start && t <= time.range.end;
    put(this.playhead, inView ? { x: time.x(t), ...column(picture) } : null);
    put(
      this.bead,
      t !== null && overview ? { x: overview.time.near(t), y: 0, height: geometry.overview.height } : null,
    );

    // A token rides on the lane of each thread that has a GIL. A thread collects with or without one.
    const { threads, interpreters } = picture.layout.meta;
    const underGIL = (thread: number) => interpreters[threads[thread]?.interpreter ?? 0]?.protocol !== "none";
    const holders = picture.rows.filter(({ lane, profile, top, height, slim }) => {
      const span =
        inView && !slim && lane.kind === "thread" && profile.spans.find((span) => span.start <= t && t < span.end);
      const inSight = top >= geometry.lanes.top && top + height <= geometry.height;
      return span && inSight && look.states[span.class]?.holds && underGIL(lane.index);
    });
    while (this.tokens.children.length < holders.length) this.tokens.append(element("div", "token"));
    this.tokens.querySelectorAll("div").forEach((token, i) => {
      const row = holders[i];
      put(token, row && inView ? { x: time.x(t), y: row.top + row.height / 2 } : null);
    });
  }

  showSelection(picture: Picture, range: Range | null): void {
    const { time } = picture;
    const inView = range && range.end > time.range.start && range.start < time.range.end;
    const [from, to] = inView ? [time.near(range.start), time.near(range.end)] : [0, 0];
    put(this.selection, inView ? { x: from, width: to - from, ...column(picture) } : null);
    put(
      this.zoomButton,
      inView ? { x: Math.min(Math.max((from + to) / 2, 60), time.right - 60), y: picture.geometry.ruler.top } : null,
    );
    const text = range ? word("zoomToSelection", duration(lengthOf(range))) : "";
    if (this.zoomButton.textContent !== text) this.zoomButton.textContent = text;
  }

  /** Explains what is under the pointer, whose place is given in the window. */
  showHit({ time }: Picture, hit: Hit | null, clientX: number, clientY: number, theme: Theme, scale: number): void {
    const span = hit?.span;
    const x = span ? time.near(span.range.start) : 0;
    put(
      this.outline,
      span ? { x, y: span.row.top, width: Math.max(time.near(span.range.end) - x, 1), height: span.row.height } : null,
    );
    this.tip.hidden = !hit;
    if (!hit) return;
    this.write(hit.tip, theme, scale);
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const { clientWidth, clientHeight } = document.documentElement;
    const below = clientY + 20 * scale;
    put(this.tip, {
      x: Math.round(Math.max(Math.min(clientX + 12, clientWidth - width - 8), 8)),
      y: Math.round(below + height < clientHeight ? below : Math.max(clientY - 14 * scale - height, 0)),
    });
  }

  private write(tip: Tip, theme: Theme, scale: number): void {
    const key = JSON.stringify([tip, theme, scale]);
    if (key === this.tipKey) return;
    this.tipKey = key;
    this.tip.replaceChildren(
      element("b", "entry", ...(tip.sample ? [swatch(tip.sample, theme, scale)] : []), tip.title),
      ...(tip.figures ?? []).map(({ sample, label, value }) =>
        element("div", "entry", swatch(sample, theme, scale), label, element("b", "value", value)),
      ),
      ...tip.text.filter(Boolean).map((text) => element("div", "text", text)),
      ...(tip.footnote ? [element("div", "footnote", tip.footnote)] : []),
    );
  }
}
