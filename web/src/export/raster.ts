import { ownProblem, Refusal } from "../api/reply";

/** Draws a slide's SVG, and reads the result. Its scale may depend on its height. */
export async function rasterise<T>(
  svg: Blob,
  scaleFor: (height: number) => number,
  read: (context: OffscreenCanvasRenderingContext2D) => T | Promise<T>,
): Promise<T> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = scaleFor(image.height);
    const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
    const context = canvas.getContext("2d");
    if (!context) throw new Error("no canvas");
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await read(context);
  } catch {
    throw new Refusal(ownProblem((say) => say.cannotDraw));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Draws the slide at twice its size, unless it is so tall that a canvas could not hold that. */
export function png(svg: Blob): Promise<Blob> {
  return rasterise(
    svg,
    (height) => Math.min(2, 16_000 / height),
    ({ canvas }) => canvas.convertToBlob(),
  );
}
