// A stand-in as three answers: does the call compute or wait, does it hold the GIL, and for how long?
import { t } from "../i18n";
import type { AssumedStep, Step } from "../wire";

export interface Assumption {
  work: "computes" | "waits";
  gil: NonNullable<Step["gil"]>;
  /** As in an experiment: "50ms", "uniform 1ms 5ms" or "forever". */
  time: string;
}

function assumptionOfStep({ io, sleep, python, native, gil, blocks }: AssumedStep): Assumption | undefined {
  const wait = io ?? sleep;
  if (wait) return { work: "waits", gil: "releases", time: wait };
  if (python) return { work: "computes", gil: "holds", time: python };
  if (!native) return undefined;
  return { work: blocks ? "waits" : "computes", gil: gil === "releases" ? gil : "holds", time: native };
}

/** The answers that come nearest to some steps: those of its wait or C call, which Python only prepares. */
export function assumptionOf(steps: readonly AssumedStep[]): Assumption {
  const main = steps.find(({ io, sleep, native }) => io ?? sleep ?? native) ?? steps[0];
  return (main && assumptionOfStep(main)) ?? { work: "waits", gil: "releases", time: "100ms" };
}

/** The steps for some answers. A C call keeps the callbacks that it had. */
export function stepsOf({ work, gil, time }: Assumption, earlier: readonly AssumedStep[]): Step[] {
  const callbacks = earlier.find((step) => step.callbacks)?.callbacks;
  if (work === "waits" && gil === "releases" && !callbacks) return [{ io: time }];
  return [{ native: time, gil, ...(work === "waits" && { blocks: true }), ...(callbacks && { callbacks }) }];
}

export function assumptionText(steps: readonly AssumedStep[]): string {
  const parts = steps.map((step) => {
    const one = assumptionOfStep(step);
    if (!one) return t.program.otherStep;
    if (step.python) return t.program.runsPython(one.time);
    return t.program.assumption(t.program[`${one.work}For`](one.time), one.gil === "holds", step.callbacks ?? 0);
  });
  return parts.join(t.program.then);
}
