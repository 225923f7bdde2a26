import { stepKinds, type StepKind } from "../wire";
import { listOf, type Outline, type Value } from "../state/outline";

type Key = (typeof stepKinds)[StepKind]["options"][number];
export type Option = Exclude<Key, "steps">;

/** How the editor offers a kind of step. What the step takes is in stepKinds, which comes from Go. */
interface Form {
  group: "working" | "waiting" | "looping" | "sharing" | "messaging" | "threading";
  first: Value;
  /** Whether it starts out with a step within it. */
  filled?: true;
}

export const forms: Readonly<Record<StepKind, Form>> = {
  python: { group: "working", first: "10ms" },
  countdown: { group: "working", first: 100000 },
  native: { group: "working", first: "10ms" },
  allocate: { group: "working", first: 1000 },
  bytecode: { group: "working", first: "count += 1" },
  io: { group: "waiting", first: "1ms" },
  sleep: { group: "waiting", first: "10ms" },
  repeat: { group: "looping", first: 10, filled: true },
  sometimes: { group: "looping", first: "10%", filled: true },
  tasks: { group: "looping", first: 10, filled: true },
  serve: { group: "looping", first: "jobs", filled: true },
  lock: { group: "sharing", first: "guard", filled: true },
  mutex: { group: "sharing", first: "latch", filled: true },
  increment: { group: "sharing", first: "count" },
  reference: { group: "sharing", first: "shared" },
  put: { group: "messaging", first: "jobs" },
  get: { group: "messaging", first: "jobs" },
  submit: { group: "messaging", first: "jobs" },
  send: { group: "messaging", first: "wire" },
  recv: { group: "messaging", first: "wire" },
  start: { group: "threading", first: "" },
  join: { group: "threading", first: "" },
};

export const kinds = Object.keys(forms) as StepKind[];

export function kindOf(step: Outline): StepKind {
  return kinds.find((kind) => kind in step) ?? "python";
}

function keysOf(kind: StepKind): readonly Key[] {
  return stepKinds[kind].options;
}

export function optionsOf(kind: StepKind): Option[] {
  return keysOf(kind).filter((key) => key !== "steps");
}

/** A native call runs steps only if it calls back. */
export function holdsSteps(step: Outline): boolean {
  const kind = kindOf(step);
  return kind === "native" ? Boolean(step.callbacks) || listOf(step.steps).length > 0 : keysOf(kind).includes("steps");
}

/** A step that is sound as it stands, with whatever fits of the step that it replaces. */
export function newStep(kind: StepKind, otherThread: string, old: Outline = {}): Outline {
  const { first, filled } = forms[kind];
  const { operand } = stepKinds[kind];
  const oldKind = kindOf(old);
  const keepsValue = stepKinds[oldKind].operand === operand && (operand !== "count" || old[oldKind] !== "forever");
  const step = {
    [kind]: (keepsValue ? old[oldKind] : undefined) ?? (operand === "thread" ? otherThread : first),
    ...Object.fromEntries(Object.entries(old).filter(([key]) => optionsOf(kind).some((option) => option === key))),
  };
  if (listOf(old.steps).length && keysOf(kind).includes("steps"))
    return { ...step, ...(kind === "native" && { callbacks: 1 }), steps: old.steps };
  return filled ? { ...step, steps: [{ python: "1ms" }] } : step;
}
