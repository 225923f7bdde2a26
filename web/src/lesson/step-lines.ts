// A variant that simulates steps still has a listing. This finds where in it each thread is.
import type { Experiment, Lesson, Moment, ThreadLine, Variant } from "../wire";

/** The variant whose listing describes an experiment of steps: one with the same work, whatever its settings. */
export function variantLike(lesson: Lesson | undefined, experiment: Experiment | undefined): Variant | undefined {
  if (!experiment || experiment.program !== undefined) return undefined;
  const work = ({ threads }: Experiment) => JSON.stringify(threads.map(({ name, steps }) => [name, steps]));
  return lesson?.variants.find((variant) => work(variant.experiment) === work(experiment));
}

/** A step that has no line of its own has that of the step around it. */
export function lineOfStep(lines: Variant["lines"], path: string | undefined): number | undefined {
  return path ? (lines?.[path] ?? lineOfStep(lines, path.slice(0, Math.max(path.lastIndexOf("."), 0)))) : undefined;
}

/** Names are those of all the run's threads, in order. */
export function threadLines({ threads }: Moment, names: readonly string[], { lines }: Variant): ThreadLine[] {
  return threads.map(({ name, state, path }) => ({
    thread: names.indexOf(name),
    name,
    state,
    line: lineOfStep(lines, path),
  }));
}
