// Where each thread is in the code, and what it does there.
import { shortName } from "../format";
import { t } from "../i18n";
import { statuses, statusOf, type Status } from "../state/thread-status";
import type { ThreadLine } from "../wire";

/** All that a thread does, such as "blocked on lock, which Thread-1 holds". */
export function statusText(thread: ThreadLine): string {
  const status = statusOf(thread);
  const text = t.threadStatus[status];
  if (!thread.on || status !== "blocked") return text;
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
