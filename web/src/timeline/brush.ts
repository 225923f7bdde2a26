import { look, type Ink, type MarkLook, type Paint, type Theme } from "./look";
import { shorten } from "./shorten";

interface TextStyle {
  colour: string;
  /** At scale 1. Nothing is smaller than 12, so nothing is under 24 px at scale 2. */
  size?: 12 | 13 | 14;
  weight?: number;
  align?: CanvasTextAlign;
  /** Clears a rim around the letters, where an arrow may pass behind them. */
  rim?: boolean;
}

/** A square canvas, so many device pixels across, to draw on once and copy often. */
function stamp(size: number): CanvasRenderingContext2D | null {
  return Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d");
}

/** Draws the look's paints, glyphs and text on a canvas, in one theme and at one scale. */
export class Brush {
  private readonly patterns = new Map<Paint, CanvasPattern | string>();
  private readonly glyphs = new Map<string, HTMLCanvasElement | undefined>();
  private readonly widths = new Map<string, number>();
  private font = "";

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly theme: Theme,
    readonly scale: number,
    readonly pixelRatio: number,
  ) {}

  /** Sizes the canvas. */
  begin(width: number, height: number): void {
    const { context, pixelRatio } = this;
    const [w, h] = [Math.round(width * pixelRatio), Math.round(height * pixelRatio)];
    if (context.canvas.width !== w || context.canvas.height !== h)
      Object.assign(context.canvas, { width: w, height: h });
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    context.textBaseline = "alphabetic";
    this.font = "";
  }

  colour(ink: Ink): string {
    return look.colours[ink][this.theme];
  }

  markColour(mark: MarkLook): string {
    return (look.colours[mark.colour] ?? look.colours.text)[this.theme];
  }

  /** Draws within a rectangle. */
  clipped(x: number, y: number, width: number, height: number, draw: () => void): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    draw();
    context.restore();
    this.font = "";
  }

  box(style: string | CanvasPattern, x: number, y: number, width: number, height: number, radius = 0, alpha = 1): void {
    const { context } = this;
    context.fillStyle = style;
    if (alpha < 1) context.globalAlpha = alpha;
    if (radius > 0 && width > 0) {
      context.beginPath();
      context.roundRect(x, y, width, height, radius);
      context.fill();
    } else {
      context.fillRect(x, y, width, height);
    }
    if (alpha < 1) context.globalAlpha = 1;
  }

  /** The paint's fill with its pattern. Its cell is a whole number of device pixels, so that it stays sharp. */
  style(paint: Paint): CanvasPattern | string {
    let style = this.patterns.get(paint);
    if (style) return style;
    style = paint.fill[this.theme];
    const pattern = look.patterns[paint.pattern ?? ""];
    const size = Math.round(10 * this.scale ** 0.8 * this.pixelRatio);
    const cell = pattern && paint.ink && stamp(size);
    if (pattern && paint.ink && cell) {
      cell.fillStyle = style;
      cell.fillRect(0, 0, size, size);
      cell.scale(size / 10, size / 10);
      Object.assign(cell, { strokeStyle: paint.ink[this.theme], lineWidth: pattern.width, lineCap: "round" });
      cell.stroke(new Path2D(pattern.path));
      const tiled = this.context.createPattern(cell.canvas, "repeat");
      tiled?.setTransform(new DOMMatrix().scale(1 / this.pixelRatio));
      style = tiled ?? style;
    }
    this.patterns.set(paint, style);
    return style;
  }

  /** Draws a mark's glyph, about size across, with a rim that parts it from what lies beneath. */
  glyph(mark: MarkLook, x: number, y: number, size: number): void {
    const { context, pixelRatio } = this;
    const across = Math.round(size * pixelRatio);
    const key = `${mark.name} ${across}`;
    if (!this.glyphs.has(key)) this.glyphs.set(key, this.stampGlyph(mark, across));
    const image = this.glyphs.get(key);
    if (!image) return;
    // A copy onto whole pixels is sharp, and far cheaper than three paths.
    const corner = (middle: number) => Math.round(middle * pixelRatio - image.width / 2) / pixelRatio;
    context.drawImage(image, corner(x), corner(y), image.width / pixelRatio, image.height / pixelRatio);
  }

  /** Writes a line whose middle is at y. */
  text(text: string, x: number, y: number, { colour, size = 12, weight = 500, align = "left", rim }: TextStyle): void {
    this.setFont(size, weight);
    const { context } = this;
    const [left, baseline] = [Math.round(x), Math.round(y + size * this.scale * 0.36)];
    context.textAlign = align;
    if (rim) {
      Object.assign(context, { strokeStyle: this.colour("surface"), lineWidth: 4 * this.scale, lineJoin: "round" });
      context.strokeText(text, left, baseline);
    }
    context.fillStyle = colour;
    context.fillText(text, left, baseline);
  }

  /** Writes a word that must stand out, on a fill of its own that starts at x. */
  tag(text: string, x: number, y: number, fill: string): void {
    const { scale } = this;
    this.box(fill, x, y - 10 * scale, this.measure(text, 13, 700) + 14 * scale, 20 * scale, 5 * scale);
    this.text(text, x + 7 * scale, y, { colour: this.colour("surface"), size: 13, weight: 700 });
  }

  dashed(path: Path2D, colour: string, width: number): void {
    const { context } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "butt" });
    context.setLineDash([3 * width, 2 * width]);
    context.stroke(path);
    context.setLineDash([]);
  }

  measure(text: string, size = 12, weight = 500): number {
    const key = `${size} ${weight} ${text}`;
    let width = this.widths.get(key);
    if (width === undefined) {
      if (this.widths.size > 5000) this.widths.clear();
      this.setFont(size, weight);
      width = this.context.measureText(text).width;
      this.widths.set(key, width);
    }
    return width;
  }

  fit(text: string, width: number, size = 12, weight = 500): string {
    return shorten(text, (short) => this.measure(short, size, weight) <= width);
  }

  private setFont(size: number, weight: number): void {
    const font = `${weight} ${size * this.scale}px ${look.font}`;
    if (font !== this.font) this.context.font = this.font = font;
  }

  private stampGlyph(mark: MarkLook, across: number): HTMLCanvasElement | undefined {
    const shape = look.glyphs[mark.glyph];
    const context = stamp(Math.ceil(across * 1.3));
    if (!shape || !context) return undefined;
    context.translate(context.canvas.width / 2, context.canvas.height / 2);
    context.scale(across / 14, across / 14);
    Object.assign(context, {
      fillStyle: this.markColour(mark),
      strokeStyle: this.colour("surface"),
      lineWidth: 1.8,
      lineCap: "round",
      lineJoin: "round",
    });
    context.stroke(new Path2D(shape.body));
    context.fill(new Path2D(shape.body));
    context.stroke(new Path2D(shape.sign));
    return context.canvas;
  }
}
