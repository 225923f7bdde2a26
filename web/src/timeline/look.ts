// The colours, patterns and rules that the page shares with the exporters.
import data from "../../../trace/tile/look.json";
import { t } from "../i18n";
import type { Kind } from "../wire";

export type Theme = "light" | "dark";
export type Colour = Readonly<Record<Theme, string>>;
/** A key of the catalogue that the page shares with the exporters, which is an id without its area. */
export type Word = KeyOf<keyof typeof t.timeline>;
type KeyOf<ID> = ID extends `timeline.${infer Key}` ? Key : never;
export type Ink = keyof typeof data.colours;

/** A fill, with a pattern on a cell of 10 by 10 so that it can be told apart without colour. */
export interface Paint {
  fill: Colour;
  text: Colour;
  pattern?: string;
  ink?: Colour;
}

export interface StateLook {
  name: string;
  paint: string;
  label: string;
  short?: string;
  explain: string;
  holds?: boolean;
}

export interface MarkLook {
  name: string;
  glyph: string;
  colour: string;
  label: string;
  explain: string;
  /** What the legend says of it, if its explanation needs an instant's details. */
  term?: string;
  /** Marks of rank 0 show only when there is room. Of the others, a higher rank is drawn on top. */
  rank: number;
  caption?: string;
  /** The list in Meta that the mark's ref indexes. */
  names?: string;
}

interface Look {
  font: string;
  colours: Record<Ink, Colour> & Record<string, Colour>;
  show: { lanes: Record<string, string[]>; figures: string[] };
  patterns: Record<string, { path: string; width: number }>;
  paints: Record<string, Paint>;
  glyphs: Record<string, { body: string; sign: string }>;
  tones: string[];
  stateStack: number[];
  states: StateLook[];
  uses: StateLook[];
  marks: MarkLook[];
  reasons: string[];
}

export const look: Look = data;
/** The sizes and thresholds of both painters, which `Rules` in trace/tile explains. */
export const { rules } = data;
export const handoffMark = look.marks.findIndex((mark) => mark.name === "handoff");

export function paintNamed(name: string | undefined): Paint {
  return look.paints[name ?? "none"] ?? data.paints.none;
}

/** A paint's form in a thread's tone, if it has one. Tone 0 is that of no one thread. */
function toned(name: string | undefined, tone: number): Paint {
  return look.paints[`${name}-${tone}`] ?? paintNamed(name);
}

/** The paint of a class in a lane of the given kind, for a thread of some tone. */
export function paintOf(kind: Kind, klass: number, tone = 0): Paint {
  switch (kind) {
    case "thread":
      return toned(look.states[klass]?.paint, tone);
    case "core":
      return toned(look.uses[klass]?.paint, tone);
    case "gil":
    case "lock":
      return paintNamed(look.tones[klass]);
    case "queue":
    case "load":
      return paintNamed(klass === 0 ? "none" : "level");
  }
}

/** Words a key that is known only as the page runs, such as one of the look's. It is empty if there is no such key. */
export function phrase(key: string | undefined, ...values: (string | number)[]): string {
  const wording = (t.timeline as Partial<Record<string, string>>)[`timeline.${key}`] ?? "";
  return wording.replace(/\{(\d)\}/g, (mark, n: string) => String(values[Number(n) - 1] ?? mark));
}

export const word: (key: Word, ...values: (string | number)[]) => string = phrase;

export function findingLabel(kind: string): string {
  return phrase(`finding.${kind}`) || kind;
}

/** What must go with every figure of an interpreter that is not a real one. */
export function caveatOf(python: string): string {
  return phrase(`caveat.${python}`);
}

export type Sample = Paint & { label: string };

function sampleOf(kinds: StateLook[], name: string, tone: number): Sample {
  const kind = kinds.find((kind) => kind.name === name);
  return { ...toned(kind?.paint, tone), label: phrase(kind?.label) || name };
}

/** How the timeline shows a thread's state, such as "waiting-gil". */
export function stateLook(name: string, tone = 0): Sample {
  return sampleOf(look.states, name, tone);
}

/** How it shows a core's use, such as "overhead". */
export function coreLook(name: string, tone = 0): Sample {
  return sampleOf(look.uses, name, tone);
}

/** The colour that a thread of some tone has everywhere. */
export function threadPaint(tone: number | undefined): Paint {
  return paintOf("gil", tone || 1);
}

/** A colour that follows the page's theme, in CSS. Phones that still lack light-dark() can mix. */
export function themed({ light, dark }: Colour): string {
  return `color-mix(in srgb, ${dark} var(--darkness), ${light})`;
}

/** Gives an element the colour of a thread of some tone, as --tone and --on-tone. */
export function toneStyle(tone: number | undefined): Record<string, string> {
  const { fill, text } = threadPaint(tone);
  return { "--tone": themed(fill), "--on-tone": themed(text) };
}
