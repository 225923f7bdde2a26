// The colours, patterns, words and rules that the page shares with the exporters.
import data from "../../../trace/tile/look.json";
import { inLanguage, type Language, type Text } from "../i18n";
import type { Kind } from "../wire";

export type Theme = "light" | "dark";
export type Colour = Readonly<Record<Theme, string>>;
export type Word = keyof typeof data.words;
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
  label: Text;
  short: Text;
  explain: Text;
  holds?: boolean;
}

export interface MarkLook {
  name: string;
  glyph: string;
  colour: string;
  label: Text;
  explain: Text;
  /** Marks of rank 0 show only when there is room. Of the others, a higher rank is drawn on top. */
  rank: number;
  caption?: Text;
  /** The list in Meta that the mark's ref indexes. */
  names?: string;
}

interface Look {
  font: string;
  colours: Record<Ink, Colour> & Record<string, Colour>;
  patterns: Record<string, { path: string; width: number }>;
  paints: Record<string, Paint>;
  glyphs: Record<string, { body: string; sign: string }>;
  tones: string[];
  stateStack: number[];
  states: StateLook[];
  uses: StateLook[];
  marks: MarkLook[];
  reasons: Text[];
  findings: Record<string, Text>;
  caveats: Record<string, Text>;
  words: Record<Word, Text> & Record<string, Text>;
}

export const look: Look = data;
/** The sizes and thresholds of both painters, which `Rules` in trace/tile explains. */
export const { rules } = data;
export const handoffMark = look.marks.findIndex((mark) => mark.name === "handoff");

export function paintNamed(name: string | undefined): Paint {
  return look.paints[name ?? "none"] ?? data.paints.none;
}

/** The paint of a class in a lane of the given kind. */
export function paintOf(kind: Kind, klass: number): Paint {
  switch (kind) {
    case "thread":
      return paintNamed(look.states[klass]?.paint);
    case "core":
      return paintNamed(look.uses[klass]?.paint);
    case "gil":
    case "lock":
      return paintNamed(look.tones[klass]);
    case "queue":
    case "load":
      return paintNamed(klass === 0 ? "none" : "level");
  }
}

/** Puts values in the place of each {name}. */
export function fill(template: string, values: Readonly<Record<string, string | number>> = {}): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}

export function word(language: Language, key: Word, values?: Readonly<Record<string, string | number>>): string {
  return fill(inLanguage(look.words[key], language), values);
}

export function findingLabel(kind: string, language: Language): string {
  return inLanguage(look.findings[kind], language) || kind;
}

/** What must go with every figure of an interpreter that is not a real one. */
export function caveatOf(python: string, language: Language): string {
  return inLanguage(look.caveats[python], language);
}

export type Sample = Paint & { label: Text };

function sampleOf(kinds: StateLook[], name: string): Sample {
  const kind = kinds.find((kind) => kind.name === name);
  return { ...paintNamed(kind?.paint), label: kind?.label ?? { en: name } };
}

/** How the timeline shows a thread's state, such as "waiting-gil". */
export function stateLook(name: string): Sample {
  return sampleOf(look.states, name);
}

/** How it shows a core's use, such as "overhead". */
export function coreLook(name: string): Sample {
  return sampleOf(look.uses, name);
}

/** A colour that follows the page's theme, in CSS. Phones that still lack light-dark() can mix. */
export function themed({ light, dark }: Colour): string {
  return `color-mix(in srgb, ${dark} var(--darkness), ${light})`;
}
