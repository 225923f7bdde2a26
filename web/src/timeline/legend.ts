import type { Layout } from "../wire";
import { Brush } from "./brush";
import { element } from "./dom";
import {
  handoffMark,
  look,
  paintNamed,
  phrase,
  word,
  type MarkLook,
  type Paint,
  type StateLook,
  type Theme,
} from "./look";

/** A sample of a paint or a mark, drawn by the brush that draws the lanes. */
export function swatch(sample: Paint | MarkLook, theme: Theme, scale: number): HTMLElement {
  const canvas = element("canvas", "swatch");
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  const [width, height] = [Math.round(("glyph" in sample ? 15 : 20) * scale), Math.round(14 * scale)];
  const brush = new Brush(context, theme, scale, devicePixelRatio);
  brush.begin(width, height);
  if ("glyph" in sample) brush.glyph(sample, width / 2, height / 2, 12.5 * scale);
  else brush.box(brush.style(sample), 0, 0, width, height, 3 * scale);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.ariaHidden = "true";
  return canvas;
}

/** Explains what occurs in the runs, and says whether they are simulated, measured or sampled. */
export function legendOf(layouts: readonly Layout[], theme: Theme, scale: number): HTMLElement[] {
  const entry = (sample: Paint | MarkLook, label: string) =>
    element("span", "entry", swatch(sample, theme, scale), label);
  const origin = [...new Set(layouts.map(({ meta }) => word(meta.origin)))].join(" / ");
  const states = look.stateStack.flatMap((klass) =>
    layouts.some(({ states }) => states.includes(klass)) ? (look.states[klass] ?? []) : [],
  );
  const marks = look.marks.filter(
    (mark, klass) => (mark.rank > 0 || klass === handoffMark) && layouts.some(({ marks }) => marks.includes(klass)),
  );
  const uses = look.uses.filter((_, klass) => layouts.some(({ uses }) => uses.includes(klass)));
  const samples = (list: StateLook[]) => list.map(({ paint, label }) => entry(paintNamed(paint), phrase(label)));
  const heading = (key: "legendThreads" | "legendCores", origin: string) => element("b", "heading", word(key, origin));
  // The cores' entries wrap to a new line together.
  const cores = (origin: "simulated" | "sampled", entries: HTMLElement[]) =>
    entries.length > 0 ? [element("span", "group", heading("legendCores", word(origin)), ...entries)] : [];
  const sampled = layouts.some(({ lanes }) => lanes.some((lane) => lane.kind === "load"));
  return [
    heading("legendThreads", origin),
    ...samples(states),
    ...marks.map((mark) => entry(mark, phrase(mark.label))),
    ...cores("simulated", samples(uses)),
    ...cores("sampled", sampled ? [entry(paintNamed("level"), word("load"))] : []),
  ];
}
