import { sharedByTabs } from "../state/storage";

/** What a student has done of one challenge. */
export interface Progress {
  broken?: boolean;
  mended?: boolean;
  /** Their last edit of the program, which waits for them while they break the original. */
  draft?: string;
}

const all = sharedByTabs<Partial<Record<string, Progress>>>("challenges", {});

export function progressOf(id: string): Progress {
  return all.value[id] ?? {};
}

export function isSolved(id: string): boolean {
  const { broken, mended } = progressOf(id);
  return !!broken && !!mended;
}

export function remember(id: string, change: Progress): void {
  const known = all.peek();
  all.value = { ...known, [id]: { ...known[id], ...change } };
}
