// The fragment of the page's address. The server reads and writes its experiment
// (f, m and x); the rest says how to look at it. Defaults are left out, and what
// cannot be understood is ignored, so that a view never stops a link from opening.

export const tabs = ["threads", "blame", "flame", "whatif", "compare", "sweep", "build"] as const;
export type Tab = (typeof tabs)[number];

/** What can stand beside a program in place of its threads' variables. */
export const panels = ["explore", "scheduler"] as const;
export type Panel = (typeof panels)[number];

/** The lesson of the first screen. */
export const firstLesson = "thrashing";

/**
 * A step of a lesson: a beat by its id or its number, or else "question", "answer", "explanation", "sandbox",
 * "challenges", or "free" for whatever the address itself shows.
 */
export type Slide = string | number;

/** True of the steps that are words, with no picture to play. */
export function isWords(slide: Slide | undefined): boolean {
  return slide === "question" || slide === "answer" || slide === "explanation" || slide === "challenges";
}

/** A setting, and its values as they were typed. Only the server reads them, so the page and the command line agree. */
export interface TypedAxis {
  setting: string;
  text: string;
}

export interface Sweep {
  axes: TypedAxis[];
  seeds: number;
  /** The figure that is plotted. */
  plot?: string;
}

/** Everything about the page that is neither a run nor the view of it. */
export interface Place {
  lesson?: string;
  challenge?: string;
  panel?: Panel;
  tab?: Tab;
  sweep?: Sweep;
  /** Of a program: the selected line, whether instructions are shown, and the shared variables that have a lane. */
  line?: number;
  instructions?: boolean;
  variables?: readonly string[];
  /** The first screen, over the lesson's opening picture. */
  welcome?: boolean;
  /** The step of the lesson. It is presented, unless a student goes through it `alone`. With none, it is the sandbox. */
  slide?: Slide;
  alone?: boolean;
  /** A lecturer's own words for the slide. */
  title?: string;
  caption?: string;
  /** A lecturer's own course, packed, and the part of it that is shown. */
  course?: string;
  part?: number;
  room?: string;
  embed?: boolean;
}

/** A stretch of time and a moment, in nanoseconds, and seconds of the run for each second of playing. */
export interface Framing {
  view?: { start: number; end: number };
  playhead?: number;
  selection?: { start: number; end: number };
  speed?: number;
  /** Plays on through the run, or within the view: once on a slide, and else over and over. Without it the playhead stands still. */
  play?: "on" | "loop";
  /** The folded lanes that are open. */
  opened?: readonly string[];
}

export interface Address extends Place, Framing {
  /** The versions of the format and the model under which the tokens were made. */
  format?: string;
  model?: string;
  /** What is on the timeline. With none, the lesson decides. */
  subjects?: Subject[];
  variant?: string;
}

/** An experiment's token, or the id of a recording that the server holds. */
export type Subject = { token: string } | Recording;

export interface Recording {
  recording: string;
  /** How busy the machine was as a real run began, if that left the run short of cores. */
  priorLoad?: number;
}

export const maxSubjects = 4;
export const maxVariables = 4;
const recordingMark = "run:";

export function parseAddress(fragment: string): Address {
  const fields = new URLSearchParams(plainFields(fragment.replace(/^[^#]*#/, "")).join("&"));
  const text = (name: string) => fields.get(name) ?? undefined;
  const [beat, step] = [parseSlide(text("beat")), parseSlide(text("step"))];
  const axes = fields.getAll("sweep").map(parseAxis);
  const address: Address = {
    format: text("f"),
    model: text("m"),
    subjects: parseSubjects(fields),
    lesson: text("lesson"),
    variant: text("variant"),
    challenge: text("challenge"),
    panel: panels.find((panel) => panel === text("panel")),
    view: parseRange(text("view")),
    playhead: amount(text("at")),
    selection: parseRange(text("range")),
    speed: amount(text("speed")) || undefined,
    play: (["on", "loop"] as const).find((way) => way === text("play")),
    opened: text("open")?.split(","),
    tab: tabs.find((tab) => tab === text("tab")),
    sweep: axes.length > 0 ? { axes, seeds: whole(text("seeds")) || 1, plot: text("plot") } : undefined,
    line: whole(text("line")) || undefined,
    instructions: fields.has("instructions") || undefined,
    variables: fields.has("var") ? [...new Set(fields.getAll("var"))].slice(0, maxVariables) : undefined,
    welcome: fields.has("welcome") || undefined,
    slide: beat ?? step,
    alone: (beat === undefined && step !== undefined) || undefined,
    title: text("title"),
    caption: text("caption"),
    course: text("course"),
    part: whole(text("part")),
    room: text("room"),
    embed: fields.has("embed") || undefined,
  };
  return Object.fromEntries(Object.entries(address).filter(([, value]) => value !== undefined));
}

/** Returns the fragment, without its "#". */
export function formatAddress(address: Address): string {
  const { subjects = [], sweep } = address;
  const [first, ...others] = subjects;
  const loads = subjects.map((subject) => ("recording" in subject && subject.priorLoad?.toFixed(2)) || "");
  const fields: (readonly [string, string | number | undefined])[] = [
    ["f", address.format],
    ["m", address.model],
    first && "recording" in first ? ["run", first.recording] : ["x", first?.token],
    ...others.map((other) => ["c", "token" in other ? other.token : recordingMark + other.recording] as const),
    ["busy", loads.some(Boolean) ? loads.join(",") : undefined],
    ["lesson", address.lesson],
    ["variant", address.variant],
    ["challenge", address.challenge],
    ["panel", address.panel],
    ["view", formatRange(address.view)],
    ["at", address.playhead === undefined ? undefined : Math.round(address.playhead)],
    ["range", formatRange(address.selection)],
    ["speed", address.speed && Number(address.speed.toPrecision(4))],
    ["play", address.play],
    ["open", address.opened?.join(",") || undefined],
    ["tab", address.tab],
    ...(sweep?.axes ?? []).map(({ setting, text }) => ["sweep", `${setting}=${text}`] as const),
    ["seeds", sweep?.seeds],
    ["plot", sweep?.plot],
    ["line", address.line],
    ["instructions", address.instructions ? 1 : undefined],
    ...(address.variables ?? []).map((path) => ["var", path] as const),
    ["welcome", address.welcome ? 1 : undefined],
    [address.alone ? "step" : "beat", address.slide],
    ["title", address.title],
    ["caption", address.caption],
    ["part", address.part],
    ["course", address.course],
    ["room", address.room],
    ["embed", address.embed ? 1 : undefined],
  ];
  return fields.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${escaped(value)}`)).join("&");
}

/** Leaves out what the lesson itself decides: the first screen has an empty address, and a step a short one. */
export function shortened(address: Address): Address {
  const { welcome, alone, lesson, slide, caption, course, part, room, embed } = address;
  if (welcome) return { course, room, embed, ...(lesson !== firstLesson && { lesson, welcome }) };
  if (!alone || lesson === undefined) return address;
  // Without a course, a lesson has only one place.
  const step = { lesson, slide, alone, caption, course, part: course === undefined ? undefined : part, room, embed };
  // A slide that still plays its own view, or rests at its end, has not been touched.
  if (isWords(slide) || address.play === "loop") return step;
  return { ...address, ...step, format: undefined, model: undefined, subjects: undefined };
}

/** Leaves commas and colons readable. */
function escaped(value: string | number): string {
  return new URLSearchParams({ "": String(value) }).toString().slice(1).replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** Only these hold a reader's own words, in which & and = are rightly encoded. */
const wordy = /^(title|caption|sweep|plot|open|var)(=|%3D)/i;

/** Splits a fragment at each &, and undoes what mail and chat programs do to & and =. */
function plainFields(fragment: string): string[] {
  return fragment.split(/&(?:amp;)*/).flatMap((field) => {
    if (wordy.test(field)) return field.replace(wordy, "$1=");
    if (!/%(25)*(26|3D)/i.test(field)) return field;
    return plainFields(field.replace(/%[2-7][\dA-F]/gi, decodeURIComponent));
  });
}

function parseSubjects(fields: URLSearchParams): Subject[] | undefined {
  const recording = fields.get("run");
  // A link that has its versions and no more was cut short, which the server says of an empty token.
  const isCut = !recording && (fields.has("f") || fields.has("m"));
  const token = fields.get("x") ?? (isCut ? "" : undefined);
  const first = token !== undefined ? { token } : recording && { recording };
  if (!first) return undefined;
  const loads = fields.get("busy")?.split(",") ?? [];
  return [first, ...fields.getAll("c").map(parseSubject)].slice(0, maxSubjects).map((subject, index) => {
    const priorLoad = amount(loads[index]);
    return "recording" in subject && priorLoad && priorLoad >= 0.01 && priorLoad <= 1
      ? { ...subject, priorLoad }
      : subject;
  });
}

function parseSlide(text = ""): Slide | undefined {
  return /^[a-z][\w-]*$/i.test(text) ? text.toLowerCase() : whole(text) || undefined;
}

function parseRange(text = ""): Framing["view"] {
  const [start, end] = text.split("-").map(amount);
  return start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
}

function formatRange(range: Framing["view"]): string | undefined {
  return range && `${Math.max(0, Math.floor(range.start))}-${Math.ceil(range.end)}`;
}

function parseSubject(text: string): Subject {
  return text.startsWith(recordingMark) ? { recording: text.slice(recordingMark.length) } : { token: text };
}

function parseAxis(text: string): TypedAxis {
  const cut = text.lastIndexOf("=");
  return { setting: text.slice(0, Math.max(cut, 0)), text: text.slice(cut + 1) };
}

function amount(text: string | undefined): number | undefined {
  const value = Number(text);
  return text && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

function whole(text: string | undefined): number | undefined {
  const value = amount(text);
  return Number.isInteger(value) ? value : undefined;
}
