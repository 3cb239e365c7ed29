import type { Point } from "../data/format";
import { pathOf } from "../glyph";
import { GROUND, type Glyph } from "../palette";
import { clipped } from "../words";
import type { Camera, Pixel } from "./camera";
import { type Band, isInBand } from "./storeys";

export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
}

/** Draws one frame of what stands on the level. Sizes are in pixels. */
export class Painter {
  private readonly labelBoxes: [left: number, top: number, right: number, bottom: number][] = [];

  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly camera: Camera,
    private readonly band: Band,
  ) {}

  isOnStorey(point: Point): boolean {
    return isInBand(this.band, point);
  }

  /** What follows is faint if `point` is on another storey. */
  fadeFor(point: Point, opacity = 1): void {
    this.pen.globalAlpha = opacity * (this.isOnStorey(point) ? 1 : 0.16);
  }

  /** Paints `path`, or else the pen's own. */
  paint({ fill, stroke, width = 1, dash = [] }: Style, path?: Path2D): void {
    const pen = this.pen;
    if (fill) {
      pen.fillStyle = fill;
      if (path) pen.fill(path);
      else pen.fill();
    }
    if (!stroke) return;
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.setLineDash(dash);
    if (path) pen.stroke(path);
    else pen.stroke();
  }

  line(pixels: Pixel[], style: Style): void {
    this.pen.beginPath();
    for (const [x, y] of pixels) this.pen.lineTo(x, y);
    this.paint(style);
  }

  circle([x, y]: Pixel, radius: number, style: Style): void {
    this.pen.beginPath();
    this.pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    this.paint(style);
  }

  glyph([x, y]: Pixel, glyph: Glyph, size: number, style: Style): void {
    this.pen.save();
    this.pen.transform(size, 0, 0, size, x, y);
    this.paint({ ...style, width: (style.width ?? 1) / size }, pathOf(glyph));
    this.pen.restore();
  }

  /** Keeps labels off a box. Says whether the box was free, and takes it only then unless forced. */
  reserve(left: number, top: number, right: number, bottom: number, isForced = false): boolean {
    const isFree =
      isForced ||
      !this.labelBoxes.some(
        (box) => left < box[2] && right > box[0] && top < box[3] && bottom > box[1],
      );
    if (isFree) this.labelBoxes.push([left, top, right, bottom]);
    return isFree;
  }

  /** Writes lines of text and colour on the first free side of a spot, or not at all. */
  label([x, y]: Pixel, gap: number, lines: [string, string][], isForced = false): void {
    const pen = this.pen;
    const texts = lines.map(([text]) => clipped(text, 44));
    const width = Math.max(...texts.map((text) => pen.measureText(text).width)) + 8;
    const height = 13 * lines.length + 3;
    const sides: Pixel[] = [
      [x + gap, y - height / 2],
      [x - gap - width, y - height / 2],
      [x - width / 2, y + gap],
      [x - width / 2, y - gap - height],
    ];
    const corners: Pixel[] = [
      [x + gap, y + gap],
      [x - gap - width, y - gap - height],
      [x + gap, y - gap - height],
      [x - gap - width, y + gap],
    ];
    const take = ([left, top]: Pixel, force = false) =>
      this.reserve(left, top, left + width, top + height, force);
    const corner =
      [...sides, ...corners].find((side) => take(side)) ??
      sides.find((side) => isForced && take(side, true));
    if (!corner) return;
    pen.fillStyle = `${GROUND}c0`;
    pen.fillRect(corner[0], corner[1], width, height);
    lines.forEach(([, colour], row) => {
      pen.fillStyle = colour;
      pen.fillText(texts[row] ?? "", corner[0] + 4, corner[1] + 8.5 + 13 * row);
    });
  }
}
