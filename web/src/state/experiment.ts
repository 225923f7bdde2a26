import type { Experiment } from "../wire";

export function sameExperiment(a: Experiment | undefined, b: Experiment | undefined): boolean {
  return a !== undefined && JSON.stringify(a) === JSON.stringify(b);
}

/** True if two experiments differ at most in their schedules. */
export function sameProgram(a: Experiment, b: Experiment): boolean {
  return sameExperiment({ ...a, schedule: undefined }, { ...b, schedule: undefined });
}
