import { computed, signal } from "@preact/signals";
import type { Layout } from "../wire";
import type { Key } from "./legend";

/** A stretch of a run, in nanoseconds. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The view that shows the whole run, however long it grows. */
const whole: Range = { start: 0, end: 0 };
const narrowest = 50;
/** Room after the end of a run, as a share of the view, so that the end can be seen to be one. */
const margin = 0.02;

export function lengthOf(range: Range): number {
  return range.end - range.start;
}

/** The time that a view stands for in a run of the given length. */
export function resolve(view: Range, extent: number): Range {
  const length = lengthOf(view);
  if (!(length > 0)) return { start: 0, end: Math.max(extent * (1 + margin), narrowest) };
  // A view kept from a longer run would show nothing.
  if (extent > 0 && view.start >= extent) return resolve(confine(view, extent), extent);
  return view;
}

function longest(layouts: Layout[]): number {
  return Math.max(0, ...layouts.map((layout) => layout.end_ns));
}

function confine(view: Range, extent: number): Range {
  const length = Math.max(lengthOf(view), narrowest);
  if (length >= extent * (1 + margin)) return whole;
  const centred = view.start - (length - lengthOf(view)) / 2;
  const start = Math.max(0, Math.min(centred, extent - length * (1 - margin)));
  return { start, end: start + length };
}

/** The view part of the way between two, zooming at a steady rate about the instant that stays put. */
function between(from: Range, to: Range, part: number): Range {
  const [a, b] = [lengthOf(from), lengthOf(to)];
  const length = a * (b / a) ** part;
  const moved = Math.abs(a - b) > a * 1e-6 ? (length - a) / (b - a) : part;
  const start = from.start + (to.start - from.start) * moved;
  return { start, end: start + length };
}

/** The time axis that one or more timelines share. */
export class Axis {
  /** What is asked for. A view that ends where it starts means the whole run. */
  readonly view = signal<Range>(whole);
  readonly playhead = signal<number | null>(null);
  readonly selection = signal<Range | null>(null);
  readonly dragging = signal(false);
  private readonly runs = signal(new Map<object, Layout>());
  /** The runs on the axis. */
  readonly layouts = computed(() => [...this.runs.value.values()]);
  /** What each timeline's picture has, for the one legend that they share. */
  readonly keys = signal<ReadonlyMap<object, Key>>(new Map());
  /** The length of the longest run on the axis. */
  readonly extent = computed(() => longest(this.layouts.value));
  /** What is shown. */
  readonly range = computed(() => resolve(this.view.value, this.extent.value));
  /** Where the mouse is, as a share of the view's width. Keys zoom about it. */
  pointer: number | null = null;

  private readonly listeners = new Set<() => void>();
  private glide: { to: Range; last: Range; frame: number } | null = null;

  /** Calls back whenever the user moves the view or the playhead. Returns a function that stops it. */
  onGesture(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Says that the change about to be made is the user's. */
  gesture(): void {
    for (const listener of this.listeners) listener();
  }

  /** Tells the axis which run a timeline shows. */
  show(owner: object, layout: Layout | null): void {
    const runs = new Map(this.runs.peek());
    if ((runs.get(owner) ?? null) === layout) return;
    if (layout) runs.set(owner, layout);
    else runs.delete(owner);
    this.runs.value = runs;
  }

  /** Tells the axis what a timeline's picture has. */
  explain(owner: object, key: Key | null): void {
    const keys = new Map(this.keys.peek());
    if (JSON.stringify(keys.get(owner) ?? null) === JSON.stringify(key)) return;
    if (key) keys.set(owner, key);
    else keys.delete(owner);
    this.keys.value = keys;
  }

  /** What the extent would be if a timeline showed this run. */
  extentWith(owner: object, layout: Layout): number {
    return longest([...new Map(this.runs.peek()).set(owner, layout).values()]);
  }

  /** Moves to a range, gliding for the given time unless the user prefers reduced motion. */
  zoomTo(range: Range, ms = 500): void {
    if (this.glide) cancelAnimationFrame(this.glide.frame);
    this.glide = null;
    const extent = this.extent.peek();
    const view = range === whole || extent === 0 ? range : confine(range, extent);
    if (ms === 0 || extent === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.view.value = view;
      return;
    }
    const from = this.range.peek();
    const began = performance.now();
    const glide = { to: resolve(view, extent), last: this.view.peek(), frame: 0 };
    const step = () => {
      const part = (performance.now() - began) / ms;
      const overruled = this.view.peek() !== glide.last;
      if (overruled || part >= 1) this.glide = null;
      else glide.frame = requestAnimationFrame(step);
      if (overruled) return;
      this.view.value = glide.last = part >= 1 ? view : between(from, glide.to, 1 - (1 - part) ** 3);
    };
    glide.frame = requestAnimationFrame(step);
    this.glide = glide;
  }

  /** Zooms to a range, with some room on either side. */
  frame(range: Range): void {
    const room = lengthOf(range) * 0.15;
    this.zoomTo({ start: range.start - room, end: range.end + room });
  }

  /** Selects the time between two instants, in either order, or nothing if they are the same. */
  select(a: number, b: number): void {
    this.selection.value = a === b ? null : { start: Math.min(a, b), end: Math.max(a, b) };
  }

  /**
   * Moves the playhead by a share of the view, and an edge of the selection with it, as Shift and an arrow do in text.
   * With no selection, one begins at the playhead or, if that is out of sight, in the middle of the view.
   */
  extendSelection(share: number): void {
    const [range, selection, extent] = [this.range.peek(), this.selection.peek(), this.extent.peek()];
    const within = (t: number) => Math.round(Math.min(Math.max(t, 0), extent));
    const playhead = this.playhead.peek() ?? NaN;
    const caret = within(playhead >= range.start && playhead <= range.end ? playhead : (range.start + range.end) / 2);
    const { start, end } = selection ?? { start: caret, end: caret };
    const [fixed, moving] = playhead === start ? [end, start] : [start, end];
    const moved = within(moving + Math.sign(share) * Math.max(Math.round(lengthOf(range) * Math.abs(share)), 1));
    this.select(fixed, moved);
    this.playhead.value = moved;
    if (moved < range.start || moved > range.end) this.reveal(moved);
  }

  showAll(): void {
    this.zoomTo(whole);
  }

  /** Multiplies the view's length, keeping still the instant at the given share of its width. */
  zoomBy(factor: number, about: number, ms = 0): void {
    const from = this.heading();
    const length = Math.max(lengthOf(from) * factor, narrowest);
    const start = from.start + (lengthOf(from) - length) * about;
    this.zoomTo({ start, end: start + length }, ms);
  }

  /** Moves the view by a share of its length. */
  panBy(share: number, ms = 0): void {
    const from = this.heading();
    const shift = lengthOf(from) * share;
    this.zoomTo({ start: from.start + shift, end: from.end + shift }, ms);
  }

  /** Scrolls just enough to keep an instant in view, with a little of what follows it. */
  reveal(t: number): void {
    const range = this.range.peek();
    if (this.glide || this.dragging.peek() || lengthOf(this.view.peek()) <= 0) return;
    const length = lengthOf(range);
    const at = (t - range.start) / length;
    if (at >= 0 && (at <= 0.75 || (range.end >= this.extent.peek() && at <= 1))) return;
    const start = t - length * (at < 0 ? 0.25 : 0.75);
    this.zoomTo({ start, end: start + length }, 0);
  }

  /** Where the view is going, so that quick key presses add up. */
  private heading(): Range {
    return this.glide?.to ?? this.range.peek();
  }
}
