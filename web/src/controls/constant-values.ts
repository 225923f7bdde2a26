// A program's constant is changed by rewriting its line, so the program stays all that there is to know.
import type { Constant } from "../wire";
import { neighbours } from "./round-values";

/** Up to here a whole number goes up and down by one. */
const countsUpTo = 10;
/** Fractions step through the round values of millionths. */
const parts = 1e6;

/** Reads a number as Python or a person writes it. */
export function numberOf(text: string): number | undefined {
  const plain = text.replace(/_|,(?=\d{3}\b)/g, "").trim();
  const value = Number(plain);
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(value) ? value : undefined;
}

export function neighboursOf(value: number, type: string): { below: number | undefined; above: number | undefined } {
  if (type === "float") {
    const { below, above } = neighbours(Math.round(value * parts));
    return { below: below && below / parts, above: above && above / parts };
  }
  const { below, above } = neighbours(value);
  return {
    below: value > countsUpTo ? below : value === 0 ? undefined : value - 1,
    above: value >= countsUpTo ? above : value + 1,
  };
}

/** Writes a value in the manner of the one that it replaces. */
export function written(value: number, { type, text }: Constant): string {
  if (type === "bool") return value ? "True" : "False";
  if (!Number.isSafeInteger(value)) return String(value);
  if (type === "float") return value.toFixed(1);
  return text.includes("_") ? value.toLocaleString("en-US").replaceAll(",", "_") : String(value);
}

/** Gets the constant's text as it stands now, which may be newer than what last ran. */
export function rewritten(program: string, { name, line, offset }: Constant, change: (text: string) => string): string {
  const lines = program.split("\n");
  const old = lines[line - 1];
  if (!old?.startsWith(name)) return program;
  return lines.with(line - 1, old.slice(0, offset) + old.slice(offset).replace(/^[^\s#]+/, change)).join("\n");
}

/** Values worth sweeping, around the present one. */
export function sweptValues(constant: Constant): string {
  const { type, value } = constant;
  if (type === "bool") return "False, True";
  if (type === "int" && value <= countsUpTo) return "1, 2, 4, 8";
  const { below, above } = neighboursOf(value, type);
  const lower = below && neighboursOf(below, type).below;
  return [lower, below, value, above].flatMap((one) => (one === undefined ? [] : written(one, constant))).join(", ");
}
