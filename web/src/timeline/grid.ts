// The power-of-two grid of trace/tile.
import type { Key } from "../wire";
import { lengthOf, type Range } from "./axis";

export const tileBins = 256;
export const wideBins = 2;
export const levelMax = 45;

export function tileLength(level: number): number {
  return tileBins * 2 ** level;
}

export function rangeOf({ level, index }: Key): Range {
  return { start: index * tileLength(level), end: (index + 1) * tileLength(level) };
}

/** The finest level at which a length of time takes no more than the given number of bins. */
export function levelFor(length: number, bins: number): number {
  return Math.max(0, Math.ceil(Math.log2(Math.max(length, 1) / Math.max(bins, 1))));
}

/** The level at which a bin is 2 to 4 pixels wide. */
export function levelOf(view: Range, width: number): number {
  return levelFor(lengthOf(view), width / 2);
}

/** The tiles of a level that a range touches, up to the horizon. */
export function keysOver(range: Range, level: number, horizon: number): Key[] {
  const keys: Key[] = [];
  const length = tileLength(level);
  for (let index = Math.max(0, Math.floor(range.start / length)); index * length < range.end; index++) {
    if (index * length <= horizon) keys.push({ level, index });
    else break;
  }
  return keys;
}
