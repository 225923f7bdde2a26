// Figures as the page shows them. Units and digits are the same in both languages.

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const units = [
  ["s", 1e9],
  ["ms", 1e6],
  ["µs", 1e3],
] as const;

/** A length of time in nanoseconds, to three digits: "5 ms". */
export function duration(ns: number): string {
  if (ns === 0) return "0";
  // 999.6 µs rounds to 1 ms, not to 1,000 µs.
  const [unit, size] = units.find(([, size]) => Math.abs(ns) >= size * 0.9995) ?? ["ns", 1];
  return `${threeDigits.format(ns / size)}\u00a0${unit}`;
}

/** A moment in a view that ends at `end`, with enough digits to tell hundredths of its width apart. */
export function instant(ns: number, end: number, width: number): string {
  const [unit, size] = units.find(([, size]) => end >= size) ?? ["ns", 1];
  const digits = Math.ceil(Math.log10(size / Math.max(width / 100, 1)));
  return `${(ns / size).toFixed(Math.max(digits, 0))}\u00a0${unit}`;
}

/** A length of time in seconds, as summaries give it. */
export function seconds(s: number): string {
  return duration(s * 1e9);
}

/** A figure that was not measured is a dash, and never 0. */
export function ifMeasured(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? "–" : format(value);
}

/** Keeps each time in a sentence on one line with its unit. */
export function tied(sentence: string): string {
  return sentence.replace(/(\d) ([nµm]?s)\b/g, "$1\u00a0$2");
}

/** An exact count: "12,345". */
export function count(n: number): string {
  return whole.format(n);
}

/** A figure to three digits, written out: "12,300". */
export function rounded(n: number): string {
  return threeDigits.format(n);
}

/** A figure to three digits, kept short: "2.45", "12.3K". */
export function compact(n: number): string {
  return Math.abs(n) < 1e4 ? rounded(n) : short.format(n);
}

/** A share of 1: "48%". Something is never rounded to nothing, nor nearly all to all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1) return ">99%";
  return `${whole.format(share * 100)}%`;
}

/** A ratio: "2.45×". */
export function times(ratio: number): string {
  return `${ratio >= 0.1 && ratio < 10 ? ratio.toFixed(2) : compact(ratio)}×`;
}

/** A thread's name without its target's, which Python 3.10 and later add: "Thread-1" for "Thread-1 (work)". */
export function shortName(name: string): string {
  return name.replace(/(?<=\d) \(.*\)$/, "");
}

/** A function's name without those that it stands in: "report" for "make_app.<locals>.report". A lambda keeps the nearest. */
export function functionName(name: string): string {
  const parts = name.split(".<locals>.");
  return parts.slice(parts.at(-1)?.startsWith("<") ? -2 : -1).join(".");
}
