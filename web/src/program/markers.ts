// Where each thread is in the code, and what it does there.
import { shortName } from "../format";
import { t } from "../i18n";
import type { ThreadLine } from "../wire";

/** The most telling first. */
const statuses = ["runs", "waitsGIL", "waitsCore", "blocked", "io", "sleeps"] as const;
export type Status = (typeof statuses)[number];

const statusOfState: Partial<Record<string, Status>> = {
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

/** All that a thread does, such as "blocked on lock, which Thread-1 holds". */
export function statusText(thread: ThreadLine): string {
  const status = statusOf(thread);
  const text = t.threadStatus[status];
  if (!thread.on) return text;
  if (status !== "blocked") return t.program.inside(text, thread.on);
  return thread.owner
    ? t.program.blockedBy(thread.on, shortName(thread.owner))
    : t.program.blockedOn(shortName(thread.on));
}

/** The threads on one line that do the same. */
export interface MarkerGroup {
  status: Status;
  threads: [ThreadLine, ...ThreadLine[]];
}

/** The threads of each line, with those that run first. The followed thread leads its group. */
export function markersByLine(threads: readonly ThreadLine[], followed?: number): Map<number, MarkerGroup[]> {
  const rank = (thread: ThreadLine) => statuses.indexOf(statusOf(thread)) - Number(thread.thread === followed) / 2;
  const lines = new Map<number, MarkerGroup[]>();
  for (const thread of threads.toSorted((a, b) => rank(a) - rank(b))) {
    if (!thread.line) continue;
    const [groups, status] = [lines.get(thread.line) ?? [], statusOf(thread)];
    const last = groups.at(-1);
    if (last?.status === status) last.threads.push(thread);
    else groups.push({ status, threads: [thread] });
    lines.set(thread.line, groups);
  }
  return lines;
}
