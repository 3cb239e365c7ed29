/** Small pictures that are drawn once and then copied, which is far cheaper than tracing them. */

/** A larger one is traced each time, since copying its empty corners would cost more. */
export const MAX_STAMP_REACH = 56;
/** Each zoom makes new ones, so all are forgotten when there are this many. */
const MAX_STAMPS = 1024;

const stamps = new Map<string, ImageBitmap>();
/** The screen's pixels to a CSS pixel, when those were made. */
let stampedRatio = 1;

/** `draw` paints about the origin, no farther than `reach` pixels. `name` must tell all that it depends on. */
export function stampOf(
  name: string,
  ratio: number,
  reach: number,
  draw: (pen: OffscreenCanvasRenderingContext2D) => void,
): ImageBitmap {
  if (stamps.size >= MAX_STAMPS || ratio !== stampedRatio) stamps.clear();
  stampedRatio = ratio;
  const known = stamps.get(name);
  if (known) return known;
  const half = Math.ceil(reach * ratio);
  const canvas = new OffscreenCanvas(2 * half, 2 * half);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  pen.setTransform(ratio, 0, 0, ratio, half, half);
  pen.lineJoin = "round";
  draw(pen);
  const stamp = canvas.transferToImageBitmap();
  stamps.set(name, stamp);
  return stamp;
}
