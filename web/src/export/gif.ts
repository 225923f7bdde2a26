// A slide's SVG as an animation. The painter marks the `stage` that the playhead crosses, and what is `played` there.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { ownProblem, Refusal } from "../api/reply";
import { rasterise } from "./raster";

const steps = 100;
const stepMs = 80;
const restMs = 4000;
const playheadWidth = 4;
/** Twice a slide's height. Fitted to a slide, a taller picture could not be read. */
const maxHeight = 2160;
/** The palette's last two places. A clear pixel stays as it was in the frame before. */
const [playheadInk, clear] = [254, 255];
/** The method of disposal that leaves a frame in place. */
const keep = 1;

function pixelsOf(svg: Element): Promise<ImageData> {
  return rasterise(
    new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }),
    () => 1,
    (context) => context.getImageData(0, 0, context.canvas.width, context.canvas.height),
  );
}

/** Where the playhead goes, in pixels, and its colour. */
function stageOf(svg: Element, width: number) {
  const scale = width / Number(svg.getAttribute("viewBox")?.split(" ")[2]);
  const attribute = (name: string) => svg.querySelector(".stage")?.getAttribute(name) ?? "";
  const pixels = (name: string) => Math.round(Number(attribute(name)) * scale);
  const colour = [1, 3, 5].map((at) => parseInt(attribute("color").slice(at, at + 2), 16));
  return {
    left: pixels("x"),
    length: pixels("width"),
    top: pixels("y"),
    bottom: pixels("y") + pixels("height"),
    colour,
  };
}

/** Draws the picture up to a moving playhead, rests on the whole of it, and starts again. */
export async function gif(slide: Blob): Promise<Blob> {
  const svg = new DOMParser().parseFromString(await slide.text(), "image/svg+xml").documentElement;
  if (Number(svg.getAttribute("height")) > maxHeight) throw new Refusal(ownProblem((say) => say.tooTall));
  const { data, width, height } = await pixelsOf(svg);
  for (const group of svg.querySelectorAll(".played")) group.remove();
  const colours = quantize(data, playheadInk);
  const [whole, empty] = [applyPalette(data, colours), applyPalette((await pixelsOf(svg)).data, colours)];
  const { left, length, top, bottom, colour } = stageOf(svg, width);
  const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? colour);

  const encoder = GIFEncoder();
  const frame = whole.slice();
  const eachRow = (draw: (start: number) => void) => {
    for (let y = top; y < bottom; y++) draw(y * width);
  };
  const copy = (source: Uint8Array, from: number, to: number) =>
    eachRow((start) => frame.set(source.subarray(start + from, start + to), start + from));
  copy(empty, left, width);
  let drawn = left;
  for (let step = 0; step <= steps; step++) {
    const [first, last] = [step === 0, step === steps];
    const x = last ? width : left + Math.round((length * step) / steps);
    copy(whole, drawn, x);
    if (!last) eachRow((start) => frame.fill(playheadInk, start + x, start + x + playheadWidth));
    const changes = first ? { palette } : { transparent: true, transparentIndex: clear };
    encoder.writeFrame(frame, width, height, { ...changes, dispose: keep, delay: last ? restMs : stepMs });
    frame.fill(clear);
    drawn = x;
    // The page stays alive. A timer would crawl in a tab that is hidden.
    await new Response("").text();
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}
