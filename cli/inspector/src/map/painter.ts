import type { Point } from "../data/format";
import { pathOf } from "../glyph";
import { GROUND, type Glyph } from "../palette";
import { clipped } from "../words";
import type { Camera, Pixel } from "./camera";
import { type Box, LabelRoom } from "./labels";
import { MAX_STAMP_REACH, stampOf } from "./stamps";
import { type Band, isInBand } from "./storeys";

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const ORIGIN: Pixel = [0, 0];

export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
}

/** Draws one frame of what stands on the level. Sizes are in pixels. */
export class Painter {
  private readonly room: LabelRoom;
  private readonly ratio = devicePixelRatio;

  constructor(
    public pen: Pen,
    readonly camera: Camera,
    private readonly band: Band,
    controls: Box[],
  ) {
    this.room = new LabelRoom(camera.width, camera.height, controls);
  }

  isOnStorey(point: Point): boolean {
    return isInBand(this.band, point);
  }

  /** What follows is faint if `point` is on another storey. */
  fadeFor(point: Point, opacity = 1): void {
    this.pen.globalAlpha = opacity * (this.isOnStorey(point) ? 1 : 0.16);
  }

  /** Paints `path`, or else the pen's own. */
  paint({ fill, stroke, width = 1, dash }: Style, path?: Path2D): void {
    const pen = this.pen;
    if (fill) {
      pen.fillStyle = fill;
      if (path) pen.fill(path);
      else pen.fill();
    }
    if (!stroke) return;
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    if (dash) pen.setLineDash(dash);
    if (path) pen.stroke(path);
    else pen.stroke();
    if (dash) pen.setLineDash([]);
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

  /**
   * Draws what a crowd has many of. `draw` paints about the pixel that it is given, no farther than
   * `reach`, and `name` tells all that the picture depends on.
   */
  stamp(at: Pixel, reach: number, name: string, draw: (at: Pixel) => void): void {
    if (!this.camera.shows(at, reach)) return;
    if (reach > MAX_STAMP_REACH) return draw(at);
    const { pen } = this;
    const stamp = stampOf(name, this.ratio, reach, (own) => {
      this.pen = own;
      draw(ORIGIN);
      this.pen = pen;
    });
    // On the screen's own pixels, so that it stays sharp.
    const side = stamp.width / this.ratio;
    const corner = (middle: number) => Math.round(middle * this.ratio) / this.ratio - side / 2;
    pen.drawImage(stamp, corner(at[0]), corner(at[1]), side, side);
  }

  /** Keeps labels off a box, as far as there is room elsewhere. */
  reserve(...box: Box): void {
    this.room.marks.push(box);
  }

  /**
   * Writes lines of text and colour beside a spot, or farther off with a line to it. One that is
   * needed may cover a body, but none covers another label. Says whether there was room.
   */
  label(at: Pixel, gap: number, lines: [string, string][], isNeeded = false): boolean {
    const pen = this.pen;
    const texts = lines.map(([text]) => clipped(text, 44));
    const width = Math.ceil(Math.max(...texts.map((text) => pen.measureText(text).width))) + 8;
    const height = 13 * lines.length + 3;
    const place = this.room.take(at, gap, [width, height], isNeeded);
    if (!place) return false;
    // Under all that is drawn, so that it crosses no text.
    pen.globalCompositeOperation = "destination-over";
    this.line(place.leader, { stroke: "#ffffff66" });
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = `${GROUND}e0`;
    pen.fillRect(place.left, place.top, width, height);
    lines.forEach(([, colour], row) => {
      pen.fillStyle = colour;
      pen.fillText(texts[row] ?? "", place.left + 4, place.top + 8.5 + 13 * row);
    });
    return true;
  }
}
