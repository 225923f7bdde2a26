// An edit keeps the view, so that before and after can be compared. But the new run may
// have nothing there, or too much to tell apart, and then the view moves to where it shows something.
import { effect, untracked } from "@preact/signals";
import type { Range } from "../timeline/axis";
import type { Stop, Summary } from "../wire";
import type { Session } from "./session";
import type { Track } from "./track";

/** Enough hand-offs to show their rhythm, and few enough to tell apart. */
const handoffsInView = 20;
/** How many moments of a dense view are sampled, and how many waits for the next event the closer view lasts. */
const samples = 9;
const waitsInView = 120;
const wholeRun = { start: 0, end: 0 };

/** Looks at the view once a track's new run is drawn. Returns a function that calls that off. */
export function reframeWhenDrawn(session: Session, track: Track, growing: () => boolean): () => void {
  const { start, end } = session.axis.view.peek();
  // The whole run always shows something: how long it takes.
  if (end <= start) return () => undefined;
  const abandoned = new AbortController();
  const acts = session.acts.peek();
  // A reader who was already looking at shares of time has chosen to.
  const wasTooDense = track.tiles.peek()?.tooDense.peek();
  // A learner has no overview from which to tell that a run now goes on past the view.
  const keepsWhole = !session.allControls.peek() && start <= 0 && end >= session.axis.extent.peek();
  const stop = effect(() => {
    const [summary, run] = [track.result.value, track.run.value];
    // Whatever the reader does in the meantime says what they want to see.
    if (session.acts.value !== acts) abandoned.abort();
    if (abandoned.signal.aborted || !summary || !run || growing()) return;
    const tooDense = track.tiles.value?.tooDense.value;
    if (tooDense === undefined) return;
    const next = (by: string, from: number) =>
      session.api.attempt<Stop>(`${run.url}/step?t_ns=${Math.floor(from)}&by=${by}&dir=forward`, abandoned.signal);
    void untracked(async () => {
      let view: Range | undefined;
      if (keepsWhole && session.axis.extent.value > end) view = wholeRun;
      else if (await showsNothing(session, next))
        view = authoredView(session, track) ?? (await busierView(summary, next));
      else if (tooDense && !wasTooDense) view = authoredView(session, track) ?? (await closerView(session, next));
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
  const { start, end } = axis.range.value;
  if (axis.extent.value < (start + end) / 2) return true;
  const edge = (end - start) / 20;
  const stop = await next("event", Math.max(start + edge, 0));
  return stop !== undefined && (stop.t_ns ?? Infinity) > end - edge;
}

function authoredView(session: Session, track: Track): Range | undefined {
  const view = session.variantOf(track)?.view;
  return view && { start: view.from_ns, end: view.to_ns };
}

/** A typical part of the view, short enough for its events to be told apart. */
async function closerView({ axis }: Session, next: Next): Promise<Range | undefined> {
  const { start, end } = axis.range.value;
  const moments = Array.from({ length: samples }, (_, i) => start + ((end - start) * (i + 0.5)) / samples);
  const waits = await Promise.all(
    moments.map(async (from) => ({ from, wait: ((await next("event", from))?.t_ns ?? Infinity) - from })),
  );
  const close = waits.filter(({ wait }) => wait * waitsInView < end - start).sort((a, b) => a.wait - b.wait);
  const median = close[Math.floor(close.length / 2)];
  return median && { start: median.from, end: median.from + median.wait * waitsInView };
}

async function busierView(summary: Summary, next: Next): Promise<Range> {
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
