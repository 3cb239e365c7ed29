import type { Point } from "../data/format";

export type Pixel = [x: number, y: number];

/** The view from above: +X runs right and +Z runs down. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels to a centimetre. */
  scale = 0.2;
  width = 1;
  height = 1;

  toPixel([x, , z]: Point): Pixel {
    return [
      (x - this.x) * this.scale + this.width / 2,
      (z - this.z) * this.scale + this.height / 2,
    ];
  }

  toPoint([x, y]: Pixel, height = 0): Point {
    return [
      (x - this.width / 2) / this.scale + this.x,
      height,
      (y - this.height / 2) / this.scale + this.z,
    ];
  }

  shows([x, y]: Pixel, margin: number): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  pan(right: number, down: number): void {
    this.x += right / this.scale;
    this.z += down / this.scale;
  }

  /** Keeps what is under `fixed` there. */
  zoom(factor: number, fixed: Pixel = [this.width / 2, this.height / 2]): void {
    const point = this.toPoint(fixed);
    this.scale = Math.min(5, Math.max(0.0002, this.scale * factor));
    const [x, y] = this.toPixel(point);
    this.pan(x - fixed[0], y - fixed[1]);
  }

  fit(points: Point[]): void {
    if (points.length === 0) return;
    const [[left, right], [top, bottom]] = [extent(points, 0), extent(points, 2)];
    [this.x, this.z] = [(left + right) / 2, (top + bottom) / 2];
    this.scale =
      0.88 * Math.min(this.width / (right - left + 300), this.height / (bottom - top + 300));
  }
}

export function extent(points: Point[], axis: 0 | 1 | 2): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points)
    [low, high] = [Math.min(low, point[axis]), Math.max(high, point[axis])];
  return [low, high];
}
