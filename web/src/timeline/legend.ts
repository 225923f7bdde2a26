import type { Layout, Origin } from "../wire";
import { Brush } from "./brush";
import { element } from "./dom";
import {
  handoffMark,
  look,
  paintNamed,
  paintOf,
  phrase,
  word,
  type MarkLook,
  type Paint,
  type StateLook,
  type Theme,
} from "./look";

/** What a picture has that needs explaining. Each state and use comes with the tones that it is drawn in. */
export interface Key {
  origin: Origin;
  states: [klass: number, tone: number][];
  uses: [klass: number, tone: number][];
  marks: number[];
  sampled: boolean;
}

/** Makes a word of the legend say what it means. */
export type Explain = (term: HTMLElement, meaning: string) => unknown;

const maxStripes = 4;
const originTerms = { simulated: "simulatedTerm", measured: "measuredTerm", sampled: "sampledTerm" } as const;

/** The key to all of a run, which stays the same wherever the view goes. */
export function keyOfRun({ meta, states, uses, marks, tones, lanes }: Layout): Key {
  const distinct = [...new Set(tones)];
  const toned = (classes: number[]) =>
    classes.flatMap((klass) => distinct.map((tone): [number, number] => [klass, tone]));
  return {
    origin: meta.origin,
    states: toned(states),
    uses: toned(uses),
    marks: marks.filter((klass) => (look.marks[klass]?.rank ?? 0) > 0 || klass === handoffMark),
    sampled: lanes.some(({ kind }) => kind === "load"),
  };
}

/** A sample of a mark, or of paints side by side, drawn by the brush that draws the lanes. */
export function swatch(sample: Paint | Paint[] | MarkLook, theme: Theme, scale: number): HTMLElement {
  const canvas = element("canvas", "swatch");
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  const paints = "glyph" in sample ? [] : [sample].flat();
  const [width, height] = [
    Math.round((paints.length > 0 ? 15 + 5 * paints.length : 15) * scale),
    Math.round(14 * scale),
  ];
  const brush = new Brush(context, theme, scale, devicePixelRatio);
  brush.begin(width, height);
  if ("glyph" in sample) brush.glyph(sample, width / 2, height / 2, 12.5 * scale);
  paints.forEach((paint, i) =>
    brush.clipped((i * width) / paints.length, 0, width, height, () =>
      brush.box(brush.style(paint), 0, 0, width, height, 3 * scale),
    ),
  );
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.ariaHidden = "true";
  return canvas;
}

/** Explains what the pictures have, and says whether they are simulated, measured or sampled. */
export function legendOf(keys: readonly Key[], theme: Theme, scale: number, explain?: Explain): HTMLElement[] {
  const term = (node: HTMLElement, meaning: string) => {
    explain?.(node, meaning);
    return node;
  };
  const entry = (sample: Paint[] | MarkLook, label: string, meaning: string) =>
    term(element("span", "entry", swatch(sample, theme, scale), label), meaning);
  const samples = (kind: "thread" | "core", classes: number[], looks: StateLook[], seen: [number, number][]) =>
    classes.flatMap((klass) => {
      const tones = seen.filter(([other]) => other === klass).map(([, tone]) => tone);
      const paints = [...new Set(tones.sort().map((tone) => paintOf(kind, klass, tone)))].slice(0, maxStripes);
      const meaning = [phrase(looks[klass]?.explain), paints.length > 1 ? word("toneTerm") : ""].join(" ").trim();
      return paints.length > 0 ? entry(paints, phrase(looks[klass]?.label), meaning) : [];
    });
  const heading = (key: "legendThreads" | "legendCores", origins: Origin[]) =>
    term(
      element("b", "heading", word(key, origins.map((origin) => word(origin)).join(" / "))),
      origins.map((origin) => word(originTerms[origin])).join(" "),
    );
  // The cores' entries wrap to a new line together.
  const cores = (origin: Origin, entries: HTMLElement[]) =>
    entries.length > 0 ? [element("span", "group", heading("legendCores", [origin]), ...entries)] : [];

  const [states, uses] = [keys.flatMap((key) => key.states), keys.flatMap((key) => key.uses)];
  const threads = [
    ...samples("thread", look.stateStack, look.states, states),
    ...look.marks
      .filter((_, klass) => keys.some(({ marks }) => marks.includes(klass)))
      .map((mark) => entry(mark, phrase(mark.label), phrase(mark.term ?? mark.explain))),
  ];
  const sampled = keys.some((key) => key.sampled);
  return [
    ...(threads.length > 0 ? [heading("legendThreads", [...new Set(keys.map(({ origin }) => origin))])] : []),
    ...threads,
    ...cores("simulated", samples("core", [...look.uses.keys()], look.uses, uses)),
    ...cores("sampled", sampled ? [entry([paintNamed("level")], word("load"), word("loadTerm"))] : []),
  ];
}
