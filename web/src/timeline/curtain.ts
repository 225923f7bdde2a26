// While a slide plays, an empty copy of its picture covers what is still to come. Moving that repaints nothing.
import { Brush } from "./brush";
import { element } from "./dom";
import { paint } from "./paint";
import type { Picture } from "./picture";

/** The lanes and their names, with nothing that tells what will happen in them, or when it will end. */
function emptied(picture: Picture): Picture {
  const blank = { spans: [], plateaus: [], shares: new Map(), marks: new Map(), means: new Map(), dense: false };
  return {
    ...picture,
    layout: { ...picture.layout, ending: undefined, end_ns: Infinity },
    rows: picture.rows.map((row) => ({ ...row, profile: { ...row.profile, ...blank } })),
    variables: picture.variables.map(({ path }) => ({ path })),
    findings: [],
    visits: undefined,
    overview: null,
  };
}

export class Curtain {
  private readonly canvas = element("canvas", "blank");
  private readonly sheet = element("div", "sheet", this.canvas);
  readonly node = Object.assign(element("div", "curtain", this.sheet), { hidden: true });
  private painted: Picture | undefined;

  /** Covers a picture from a time on or, without one, not at all. */
  cover(picture: Picture, like: Brush, t: number | null): void {
    const { time, geometry } = picture;
    this.node.hidden = t === null || t >= time.range.end;
    if (t === null) return;
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context) return;
    const { top } = geometry.findings;
    if (this.painted !== picture) {
      this.painted = picture;
      paint(new Brush(context, like.theme, like.scale, like.pixelRatio), emptied(picture));
      Object.assign(this.canvas.style, { width: `${geometry.width}px`, height: `${geometry.height}px` });
      Object.assign(this.node.style, { top: `${top}px`, height: `${geometry.height - top}px` });
    }
    const x = Math.round(time.near(t));
    this.sheet.style.transform = `translateX(${x}px)`;
    this.canvas.style.transform = `translate(${-x}px, ${-top}px)`;
  }
}
