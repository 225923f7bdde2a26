// Perfetto's gestures: drag selects, Shift+drag pans and Ctrl+wheel zooms.
// A finger pans, or selects if it is first held still, and two pinch.
import { lengthOf, type Axis } from "./axis";
import type { Scale, Picture } from "./picture";

export interface Point {
  x: number;
  y: number;
  clientX: number;
  clientY: number;
}

/** What gestures act on. */
export interface Target {
  picture(): Picture | null;
  point(at: Point | null): void;
  /** Returns true if something at the point took the click. */
  click(at: Point): boolean;
  doubleClick(at: Point): void;
}

type Drag = (at: Point) => void;

/** A press that moves less than this is a click. */
const slop = 4;
/** A finger that rests this long begins a selection. */
const holdMs = 400;
/** How wide that selection is, so that it shows on both sides of the finger. */
const holdWidth = 48;

export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private press: { at: Point; drag: Drag; moved: boolean } | null = null;
  private holding = 0;

  /** The listeners go when the surface does. */
  constructor(
    private readonly surface: HTMLElement,
    private readonly axis: Axis,
    private readonly target: Target,
  ) {
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("pointercancel", (event) => this.up(event));
    surface.addEventListener("pointerleave", (event) => {
      axis.pointer = null;
      if (event.pointerType !== "touch") target.point(null);
    });
    // A held finger would otherwise open a menu, which cancels its drag.
    surface.addEventListener("contextmenu", (event) => {
      if (this.holding) event.preventDefault();
    });
    surface.addEventListener("dblclick", (event) => target.doubleClick(this.pointOf(event)));
    surface.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  private pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top, clientX, clientY };
  }

  private down(event: PointerEvent): void {
    const picture = this.target.picture();
    const at = this.pointOf(event);
    if (!picture || event.button > 1 || at.x > picture.time.right || event.target instanceof HTMLButtonElement) return;
    if (event.button === 1) event.preventDefault();
    if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    this.target.point(null);
    this.press = this.pointers.size === 1 ? { at, drag: this.dragFrom(picture, at, event), moved: false } : null;
    this.endHold();
    if (event.pointerType === "touch" && at.y >= picture.geometry.findings.top && at.x >= picture.time.left)
      this.holding = window.setTimeout(() => this.hold(picture), holdMs);
  }

  private hold({ time }: Picture): void {
    const { press } = this;
    if (!press || press.moved) return;
    const { x } = press.at;
    this.begin();
    this.select(time, x - holdWidth / 2, x + holdWidth / 2);
    press.moved = true;
    press.drag = (at) => {
      if (Math.abs(at.x - x) > slop) this.select(time, x, at.x);
    };
  }

  private endHold(): void {
    clearTimeout(this.holding);
    this.holding = 0;
  }

  /** Selects the time between two places on the surface. */
  private select(time: Scale, a: number, b: number): void {
    const timeAt = (x: number) => Math.round(time.time(Math.min(Math.max(x, time.left), time.right)));
    this.axis.select(timeAt(a), timeAt(b));
  }

  private dragFrom({ geometry, time, overview }: Picture, from: Point, event: PointerEvent): Drag {
    const { axis } = this;
    const view = time.range;
    const shift = (by: number) => axis.zoomTo({ start: view.start + by, end: view.end + by }, 0);
    if (overview && from.y < geometry.overview.height) {
      const whole = overview.time;
      const onWindow =
        from.x >= whole.x(view.start) - 8 && from.x <= whole.x(view.end) + 8 && lengthOf(view) < lengthOf(whole.range);
      if (onWindow) return ({ x }) => shift((x - from.x) / whole.pixelsPerNs);
      return ({ x }) =>
        axis.zoomTo({ start: whole.time(Math.min(x, from.x)), end: whole.time(Math.max(x, from.x)) }, 0);
    }
    if (from.y < geometry.findings.top) return ({ x }) => this.seek(time.time(x));
    if (event.shiftKey || event.button === 1 || event.pointerType === "touch")
      return ({ x }) => shift((from.x - x) / time.pixelsPerNs);
    return ({ x }) => this.select(time, from.x, x);
  }

  private move(event: PointerEvent): void {
    const picture = this.target.picture();
    if (!picture) return;
    const at = this.pointOf(event);
    const before = this.pointers.get(event.pointerId);
    const share = (x: number) => (x - picture.time.left) / (picture.time.right - picture.time.left);
    if (!before) {
      this.axis.pointer = share(at.x) >= 0 ? Math.min(share(at.x), 1) : null;
      this.target.point(at);
      return;
    }
    this.pointers.set(event.pointerId, at);
    const other = [...this.pointers.values()].find((point) => point !== at);
    if (other) {
      this.begin();
      const apart = (point: Point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 10);
      this.axis.zoomBy(apart(before) / apart(at), share((before.x + other.x) / 2));
      this.axis.panBy((share(before.x) - share(at.x)) / 2);
    } else if (this.press && (this.press.moved || Math.abs(at.x - this.press.at.x) > slop)) {
      this.press.moved = true;
      this.begin();
      this.press.drag(at);
    }
  }

  private begin(): void {
    if (!this.axis.dragging.peek()) this.axis.gesture();
    this.axis.dragging.value = true;
  }

  private up(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return;
    const { press } = this;
    this.press = null;
    this.endHold();
    if (this.pointers.size === 0) this.axis.dragging.value = false;
    if (press && !press.moved && event.type === "pointerup" && event.button === 0) this.click(press.at);
  }

  private click(at: Point): void {
    const picture = this.target.picture();
    if (!picture || this.target.click(at)) return;
    this.target.point(at);
    if (at.x < picture.time.left) return;
    this.axis.gesture();
    if (picture.overview && at.y < picture.geometry.overview.height) {
      const [t, half] = [picture.overview.time.time(at.x), lengthOf(picture.time.range) / 2];
      this.axis.zoomTo({ start: t - half, end: t + half }, 0);
      return;
    }
    this.axis.selection.value = null;
    this.seek(picture.time.time(at.x));
  }

  private seek(t: number): void {
    this.axis.playhead.value = Math.round(Math.min(Math.max(t, 0), this.axis.extent.peek()));
  }

  private wheel(event: WheelEvent): void {
    const time = this.target.picture()?.time;
    const zooming = event.ctrlKey || event.metaKey;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!time || !(zooming || sideways)) return;
    event.preventDefault();
    this.axis.gesture();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const width = time.right - time.left;
    if (!zooming) {
      this.axis.panBy(((event.deltaX || event.deltaY) * pixels) / width);
      return;
    }
    // A touchpad's pinch sends many small steps, and a mouse's wheel a few large ones.
    const delta = event.deltaY * pixels;
    const about = Math.min(Math.max((this.pointOf(event).x - time.left) / width, 0), 1);
    this.axis.zoomBy((1 + Math.abs(delta) / 8) ** (Math.sign(delta) * 0.1), about);
  }
}
