// An edit keeps the view, so that before and after can be compared. But the new run may
// have nothing there, and then the view moves to where it does.
import { effect, untracked } from "@preact/signals";
import type { Range } from "../timeline/axis";
import type { Stop, Summary } from "../wire";
import type { Session } from "./session";
import type { Track } from "./track";

/** Enough hand-offs to show their rhythm, and few enough to tell apart. */
const handoffsInView = 20;
const wholeRun = { start: 0, end: 0 };

/** Looks at the view once a track's new run is drawn. Returns a function that calls that off. */
export function reframeWhenDrawn(session: Session, track: Track, growing: () => boolean): () => void {
  const abandoned = new AbortController();
  const acts = session.acts.peek();
  const stop = effect(() => {
    const [summary, run] = [track.result.value, track.run.value];
    // Whatever the reader does in the meantime says what they want to see.
    if (session.acts.value !== acts) abandoned.abort();
    if (abandoned.signal.aborted || !summary || !run || growing()) return;
    const next = (by: string, from: number) =>
      session.api.attempt<Stop>(`${run.url}/step?t_ns=${Math.floor(from)}&by=${by}&dir=forward`, abandoned.signal);
    void untracked(async () => {
      const view = (await showsNothing(session, next)) && (await betterView(session, track, summary, next));
      if (view && !abandoned.signal.aborted) moveTo(session, view);
      abandoned.abort();
    });
  });
  return () => {
    stop();
    abandoned.abort();
  };
}

/** Finds the next event or hand-off after a time. It gives nothing if the server does not answer. */
type Next = (by: "event" | "handoff", from: number) => Promise<Stop | undefined>;

/** True if the view lies mostly past the end, or nothing happens in it other than at its edges. */
async function showsNothing({ axis }: Session, next: Next): Promise<boolean> {
  if (axis.view.value.end <= axis.view.value.start) return false;
  const { start, end } = axis.range.value;
  if (axis.extent.value < (start + end) / 2) return true;
  const edge = (end - start) / 20;
  const stop = await next("event", Math.max(start + edge, 0));
  return stop !== undefined && (stop.t_ns ?? Infinity) > end - edge;
}

async function betterView(session: Session, track: Track, summary: Summary, next: Next): Promise<Range> {
  const authored = session.variantOf(track)?.view;
  if (authored) return { start: authored.from_ns, end: authored.to_ns };
  const focus = summary.findings[0]?.focus;
  if (focus) return around(focus.start_s * 1e9, (focus.end_s - focus.start_s) * 1e9);
  if (summary.handoffs <= handoffsInView) return wholeRun;
  const first = await next("handoff", 0);
  return around(first?.t_ns ?? 0, (summary.wall_s * 1e9 * handoffsInView) / summary.handoffs);
}

function around(start: number, length: number): Range {
  return { start: Math.max(start - length * 0.15, 0), end: start + length * 1.15 };
}

function moveTo({ axis }: Session, view: Range): void {
  if (view.end > view.start) axis.zoomTo(view, 0);
  else axis.view.value = wholeRun;
  const { start, end } = axis.range.value;
  const playhead = axis.playhead.value ?? 0;
  if (playhead < start || playhead > end) axis.playhead.value = start;
}
