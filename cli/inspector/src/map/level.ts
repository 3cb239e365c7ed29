import type { Plan, Point } from "../data/format";
import { COOL } from "../palette";
import { roundStep } from "../words";
import { type Camera, extent } from "./camera";
import { type Band, meanHeight, signedArea } from "./storeys";

const SHADES = 24;
const HEAD_HEIGHT = 180;

function trace(path: Path2D, corners: Point[]): void {
  corners.forEach(([x, , z], at) => (at === 0 ? path.moveTo(x, z) : path.lineTo(x, z)));
}

/** One winding for all, so that faces that overlap do not cancel. `closePath` is slow on long paths. */
export function traceFace(path: Path2D, corners: Point[]): void {
  const wound = signedArea(corners) < 0 ? corners.toReversed() : corners;
  trace(path, [...wound, ...wound.slice(0, 1)]);
}

/** Lets a view that follows somebody be seen to move over open ground. */
export function drawGrid(pen: CanvasRenderingContext2D, camera: Camera): void {
  const step = roundStep(120 / camera.scale) * camera.scale;
  const [x, y] = camera.toPixel([0, 0, 0]);
  pen.fillStyle = "#ffffff0d";
  for (let at = x % step; at < camera.width; at += step) pen.fillRect(at, 0, 1, camera.height);
  for (let at = y % step; at < camera.height; at += step) pen.fillRect(0, at, camera.width, 1);
}

/** A level cut to a band of heights, as a few long paths. Higher floors are lighter. */
export class LevelPicture {
  private readonly below = new Path2D();
  private readonly shades = Array.from({ length: SHADES }, () => new Path2D());
  private readonly areas = new Path2D();
  private readonly walls = new Path2D();
  private readonly links = new Path2D();

  constructor(plan: Plan, [low, high]: Band) {
    for (const corners of plan.ground)
      if (extent(corners, 1)[0] < high) traceFace(this.below, corners);
    const [bottom, summit] = extent(
      plan.floors.flatMap((floor) => floor.corners),
      1,
    );
    const [lowest, highest] = [Math.max(bottom, low), Math.min(summit, high)];
    let ceiling = -Infinity;
    for (const { corners, area } of plan.floors) {
      const [foot, top] = extent(corners, 1);
      if (foot >= high) continue;
      ceiling = Math.max(ceiling, top + HEAD_HEIGHT);
      const altitude = (meanHeight(corners) - lowest) / Math.max(highest - lowest + 1, 500);
      traceFace(
        (top >= low &&
          this.shades[Math.min(SHADES - 1, Math.max(0, Math.floor(altitude * SHADES)))]) ||
          this.below,
        corners,
      );
      if (area !== null && top >= low) traceFace(this.areas, corners);
    }
    // What ends at the floor or begins overhead is no wall of this storey.
    const wallLimit = Math.min(high, ceiling > low ? ceiling : Infinity);
    for (const wall of plan.walls)
      if (wall[0][1] < wallLimit && wall[1][1] > low + 100) trace(this.walls, wall);
    for (const { from, to } of plan.links)
      if (Math.min(from[1], to[1]) < high && Math.max(from[1], to[1]) >= low)
        trace(this.links, [from, to]);
  }

  draw(pen: CanvasRenderingContext2D, camera: Camera): void {
    const [x, y] = camera.toPixel([0, 0, 0]);
    pen.save();
    pen.transform(camera.scale, 0, 0, camera.scale, x, y);
    const paint = (path: Path2D, fill: string | null, stroke: string | null, pixels = 1) => {
      pen.lineWidth = pixels / camera.scale;
      if (fill) {
        pen.fillStyle = fill;
        pen.fill(path);
      }
      if (stroke) {
        pen.strokeStyle = stroke;
        pen.stroke(path);
      }
    };
    paint(this.below, "#151b24", null);
    this.shades.forEach((path, shade) =>
      paint(path, `hsl(212 28% ${18 + (14 * shade) / SHADES}%)`, "#ffffff0c"),
    );
    paint(this.areas, "#e69f0022", "#e69f0055");
    paint(this.walls, null, "#8d9bb0", Math.min(1.6, Math.max(0.7, camera.scale * 8)));
    pen.setLineDash([4 / camera.scale, 3 / camera.scale]);
    paint(this.links, null, COOL, 1.5);
    pen.restore();
  }
}
