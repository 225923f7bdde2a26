import type { ThreadLine } from "../wire";

/** What a thread does on its line, the most telling first. */
export const statuses = ["runs", "ready", "waitsGIL", "waitsCore", "blocked", "io", "sleeps"] as const;
export type Status = (typeof statuses)[number];

const statusOfState: Partial<Record<string, Status>> = {
  // No trace has this state. It is of a thread that waits for the reader to choose it.
  "may-run": "ready",
  "waiting-gil": "waitsGIL",
  "waiting-core": "waitsCore",
  "holding-stalled": "waitsCore",
  blocked: "blocked",
  io: "io",
  sleeping: "sleeps",
};

export function statusOf({ state }: Pick<ThreadLine, "state">): Status {
  return statusOfState[state] ?? "runs";
}
