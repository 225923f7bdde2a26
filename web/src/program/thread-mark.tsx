import { toneStyle as styleOfTone } from "../timeline";
import type { Status } from "../state/thread-status";

/** Gives an element the colour of a thread's lane, as --tone and --on-tone. */
export function toneStyle(tones: readonly number[] | undefined, thread: number): Record<string, string> {
  return styleOfTone(tones?.[thread]);
}

const waits = "M3.2 2.6h5.6L6.5 6l2.3 3.4H3.2L5.5 6z";
const blocked = "M3.4 3h1.9v6H3.4zM6.7 3h1.9v6H6.7z";
const signs: Record<Status, string> = {
  runs: "M4.2 2.8v6.4L9.4 6z",
  ready: waits,
  waitsGIL: waits,
  waitsCore: waits,
  blocked,
  io: blocked,
  sleeps: blocked,
};

/** A disc in the colour of toneStyle, with a sign that tells the status without colour. */
export function ThreadMark({ status }: { status?: Status }) {
  return (
    <svg class={status ? "thread-mark" : "thread-mark plain"} viewBox="0 0 12 12" aria-hidden="true">
      {status && <path d={signs[status]} />}
    </svg>
  );
}
