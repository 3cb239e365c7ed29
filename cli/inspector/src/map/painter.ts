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

/** Where a label may go, best first. */
const SIDES: Pixel[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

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

  /** Writes lines of text and colour beside a spot, or farther off with a line to it, if there is room. */
  label([x, y]: Pixel, gap: number, lines: [string, string][], isForced = false): void {
    const pen = this.pen;
    const texts = lines.map(([text]) => clipped(text, 44));
    const width = Math.max(...texts.map((text) => pen.measureText(text).width)) + 8;
    const height = 13 * lines.length + 3;
    const places = [gap, gap + 20, gap + 44].flatMap((reach) =>
      SIDES.map(([across, down]) => {
        const unit = 1 / Math.hypot(across, down);
        const out = (distance: number): Pixel => [
          x + across * unit * distance,
          y + down * unit * distance,
        ];
        const [ax, ay] = out(reach);
        return {
          left: ax + ((across - 1) * width) / 2,
          top: ay + ((down - 1) * height) / 2,
          leader: [out(gap - 5), out(reach)],
        };
      }),
    );
    const place =
      places.find(({ left, top }) => this.reserve(left, top, left + width, top + height)) ??
      (isForced && places[0]);
    if (!place) return;
    this.line(place.leader, { stroke: "#ffffff55" });
    pen.fillStyle = `${GROUND}c0`;
    pen.fillRect(place.left, place.top, width, height);
    lines.forEach(([, colour], row) => {
      pen.fillStyle = colour;
      pen.fillText(texts[row] ?? "", place.left + 4, place.top + 8.5 + 13 * row);
    });
  }
}
