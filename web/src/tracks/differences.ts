import { t } from "../i18n";
import type { Experiment } from "../wire";

/** One setting, and its value in each experiment that has it. */
export interface Difference {
  path: string;
  values: (string | undefined)[];
}

/** Stands for everything in a thread or a step that an experiment lacks. It differs from nothing. */
const lacking = Symbol();

/**
 * The settings in which the experiments are not all alike. A thread or a step that some lack is one difference,
 * and so is being a program where another is steps.
 */
export function differences(experiments: Experiment[]): Difference[] {
  const settings = experiments.map((experiment) => ({ ...experiment, threads: undefined, program: undefined }));
  // Threads go by name, so that adding one does not shift the others.
  const byName = experiments.map(({ threads }) => new Map(threads.map((thread) => [thread.name, thread])));
  const names = new Set(byName.flatMap((threads) => [...threads.keys()]));
  return [
    ...within("", settings),
    ...within(
      "form",
      experiments.map(({ program }) => (program === undefined ? t.compare.asSteps : t.compare.asProgram)),
    ),
    ...firstChangedLine(experiments),
    ...[...names].flatMap((name) => {
      const threads = byName.map((one) => one.get(name));
      const counts = threads.map((thread, i) =>
        experiments[i]?.program === undefined ? (thread?.count ?? 0) : lacking,
      );
      const rest = threads.map((thread) => (thread ? { ...thread, count: undefined } : lacking));
      return [...within(`${name}.count`, counts), ...within(name, rest)];
    }),
  ];
}

/** Programs are told apart by the first line on which they differ, whose path is such as "program:12". */
function firstChangedLine(experiments: Experiment[]): Difference[] {
  const programs = experiments.map(({ program }) => program?.trimEnd().split("\n"));
  const present = programs.filter((lines) => lines !== undefined);
  const length = Math.max(0, ...present.map((lines) => lines.length));
  const index = Array.from({ length }).findIndex((_, i) => present.some((lines) => lines[i] !== present[0]?.[i]));
  const brief = (line: string | undefined) => line?.trim().replace(/(?<=^.{40}).{2,}/u, "…");
  return index < 0 ? [] : [{ path: `program:${index + 1}`, values: programs.map((lines) => brief(lines?.[index])) }];
}

/** Compares what each experiment has at a path. */
function within(path: string, values: unknown[]): Difference[] {
  if (!values.some(isObject)) {
    const alike = new Set(values.filter((value) => value !== lacking)).size <= 1;
    return alike ? [] : [{ path, values: values.map(textOf) }];
  }
  const tables = values.map((value) => new Map(isObject(value) ? Object.entries(value) : []));
  const isList = values.some(Array.isArray);
  return [...new Set(tables.flatMap((table) => [...table.keys()]))].flatMap((key) => {
    const inner = tables.map((table, index): unknown => (values[index] === lacking ? lacking : table.get(key)));
    if (!isList) return within(path ? `${path}.${key}` : key, inner);
    const item = `${path}[${key}]`;
    if (!inner.includes(undefined)) return within(item, inner);
    const present = inner.map((value) => (isObject(value) ? value : lacking));
    return [{ path: item, values: inner.map(textOf) }, ...within(item, present)];
  });
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** A value, or a step without the steps in it. */
function textOf(value: unknown): string | undefined {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
  if (!isObject(value)) return undefined;
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${isObject(inner) ? "…" : textOf(inner)}`)
    .join(", ");
}
