import { batch, computed, effect, signal } from "@preact/signals";
import type { Axis } from "../timeline";
import type { Framing } from "./address";

/** Unless told otherwise, the playhead crosses the view in ten seconds. */
const usualPace = 0.1;
const slowestPace = 1 / 640;
const fastestPace = 64;

/**
 * Moves the playhead. Its pace is in views a second, so zooming in slows the run
 * down, all the way to single ticks, and motion can be followed at any zoom.
 */
export class Player {
  readonly playing = signal(false);
  /** Keeps the view still, so that a lesson's words stay true of it. It plays over and over or, on a slide, once. */
  readonly looping = signal(false);
  readonly pace = signal(usualPace);
  /** Seconds of the run for each second of playing. */
  readonly speed = computed(() => (this.pace.value * this.width.value) / 1e9);
  /** True of a slide that has played to its end. */
  readonly resting = computed(() => this.looping.value && this.onSlide() && this.atEndOfView());
  private readonly width = computed(() => {
    const { start, end } = this.axis.range.value;
    return end - start;
  });

  /** Growing says that the run may yet get longer, so that the playhead waits at its end. */
  constructor(
    private readonly axis: Axis,
    private readonly growing: () => boolean,
    private readonly onSlide: () => boolean = () => false,
  ) {
    effect(() => {
      if (!this.playing.value) return;
      let last = performance.now();
      const tick = () => {
        frame = requestAnimationFrame(tick);
        const now = performance.now();
        this.advance(now - last);
        last = now;
      };
      let frame = requestAnimationFrame(tick);
      return () => cancelAnimationFrame(frame);
    });
  }

  /** Goes to a view without moving through the ones between. */
  frame({ view, playhead, selection, speed }: Framing): void {
    batch(() => {
      this.axis.view.value = view ?? { start: 0, end: 0 };
      this.axis.playhead.value = playhead ?? view?.start ?? 0;
      this.axis.selection.value = selection ?? null;
      this.looping.value = false;
      const width = view ? view.end - view.start : 0;
      this.pace.value = speed && width ? (speed * 1e9) / width : usualPace;
    });
  }

  toggle(): void {
    const { range, playhead, extent } = this.axis;
    const { start, end } = range.value;
    if (!this.playing.value) {
      const at = playhead.value ?? 0;
      if (this.onSlide() && this.atEndOfView()) playhead.value = Math.max(start, 0);
      else if (at >= extent.value) playhead.value = 0;
      else if (at < start || at > end) playhead.value = Math.max(start, 0);
    }
    this.looping.value = this.onSlide();
    this.playing.value = !this.playing.value;
  }

  /** Multiplies the speed. */
  scaleSpeed(factor: number): void {
    this.pace.value = Math.min(Math.max(this.pace.value * factor, slowestPace), fastestPace);
  }

  /** Pauses at a time, and brings it into view. */
  seek(ns: number): void {
    batch(() => {
      this.playing.value = false;
      this.axis.playhead.value = ns;
      this.axis.reveal(ns);
    });
  }

  private atEndOfView(): boolean {
    const { playhead, range, extent } = this.axis;
    return (playhead.value ?? 0) >= (this.growing() ? range.value.end : Math.min(range.value.end, extent.value));
  }

  /** Moves the playhead as far as it plays in that many milliseconds. */
  private advance(ms: number): void {
    const end = this.axis.extent.value;
    const next = (this.axis.playhead.value ?? 0) + this.speed.value * ms * 1e6;
    if (this.looping.value) {
      const view = this.axis.range.value;
      const lap = Math.min(view.end, end) - view.start;
      if (lap <= 0 || this.growing()) return;
      const played = Math.max(next - view.start, 0);
      this.axis.playhead.value = view.start + (this.onSlide() ? Math.min(played, lap) : played % lap);
      if (this.resting.value) this.playing.value = false;
      return;
    }
    if (next >= end && (end === 0 || this.growing())) return;
    batch(() => {
      this.axis.playhead.value = Math.min(next, end);
      this.axis.reveal(Math.min(next, end));
      if (next >= end) this.playing.value = false;
    });
  }
}
