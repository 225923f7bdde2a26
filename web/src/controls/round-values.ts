import { duration } from "../format";
import type { Steps } from "../ui/stepper";

const roundValues = Array.from({ length: 11 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/** The neighbours of a value in the series 1, 2, 5, 10, 20… */
export function neighbours(value: number): { below: number | undefined; above: number | undefined } {
  return { below: roundValues.findLast((round) => round < value), above: roundValues.find((round) => round > value) };
}

export function ticks(value: Steps["value"]): Steps {
  return { value, ...neighbours(Number(value)) };
}

const microseconds: Partial<Record<string, number>> = { ns: 1e-3, us: 1, µs: 1, ms: 1e3, s: 1e6 };

/** Reads a time as the server or these buttons write it. Any other text has no neighbours. */
export function intervals(value: Steps["value"]): Steps {
  const [, digits, unit = ""] = /^([\d.]+)(\D+)$/.exec(String(value)) ?? [];
  const { below, above } = neighbours(Number(digits) * (microseconds[unit] ?? NaN));
  const text = (us: number | undefined) => us && duration(us * 1000).replace(/[\s,]/g, "");
  return { value, below: text(below), above: text(above) };
}
