import type { Point } from "../../data/format";
import type { Pixel } from "../../map/camera";
import type { Painter } from "../../map/painter";
import { floorHeight } from "../../map/storeys";
import { COOL, GROUND, INK, WARM } from "../../palette";
import { call, causeOf, type Calls, type Order } from "../protocol";
import { Navmesh } from "./navmesh";
import type { Run } from "./run";

export type Tool = "choose" | "noise" | "obstacle" | "path";

type Route = Calls["path"]["answer"];

export const routeText = ({ length, is_complete }: Route): string =>
  `${length.toFixed(1)} m${is_complete ? "" : ", and it stops short"}`;

/** What a click on a scene's map does, and what that leaves there. */
export class Tools {
  tool: Tool = "choose";
  loudness = 1;
  /** An obstacle's side, in metres. */
  size = 1.5;
  /** The ends of the path that is measured. */
  ends: Point[] = [];
  /** Or why there is none. */
  route: Route | string | undefined;
  readonly navmesh: Navmesh;
  /** What the route was found on. */
  private measured: unknown[] = [];
  private isMeasuring = false;

  constructor(
    private readonly act: (order: Order) => void,
    private readonly changed: () => void,
  ) {
    this.navmesh = new Navmesh(changed);
  }

  choose(tool: Tool): void {
    this.tool = tool;
    this.changed();
  }

  toggleNavmesh(): void {
    this.navmesh.isShown = !this.navmesh.isShown;
    this.changed();
  }

  clearObstacles(): void {
    this.act("clear_obstacles");
  }

  clearPath(): void {
    [this.ends, this.route] = [[], undefined];
    this.changed();
  }

  clicked({ map, cursor }: Run, pixel: Pixel): boolean {
    if (this.tool === "choose") return false;
    const near = map.camera.toPoint(pixel, cursor.actor?.pose(cursor.tick)?.position[1]);
    const at = [near[0], floorHeight(map.plan, map.band, near), near[2]].map(Math.round) as Point;
    if (this.tool === "noise") this.act({ noise: { at, loudness: this.loudness } });
    else if (this.tool === "obstacle") this.act({ obstacle: { at, size: this.size } });
    else [this.ends, this.route] = [this.ends.length === 1 ? [...this.ends, at] : [at], undefined];
    this.changed();
    return true;
  }

  /** Keeps the path and the survey true to the level as it now is. */
  update({ history }: Run): void {
    if (!this.navmesh.isShown && this.ends.length < 2) return;
    void this.navmesh.survey(history.level.latest);
    void this.measure([this.ends, history.level.latest, history.scenery.values.at(-1)]);
  }

  private async measure(inputs: unknown[]): Promise<void> {
    const { ends } = this;
    const [from, to] = ends;
    const isKnown = inputs.every((input, at) => input === this.measured[at]);
    if (!from || !to || isKnown || this.isMeasuring) return;
    [this.isMeasuring, this.measured] = [true, inputs];
    const route = await call("path", { from, to }).catch(causeOf);
    this.isMeasuring = false;
    if (ends === this.ends) this.route = route;
    this.changed();
  }

  draw(painter: Painter, { map }: Run): void {
    const { camera } = painter;
    this.navmesh.draw(painter, map.plan, map.band);
    const ends = this.ends.map((end) => camera.toPixel(end));
    if (typeof this.route === "object") {
      const corners = this.route.points.map((point) => camera.toPixel(point));
      const colour = this.route.is_complete ? COOL : WARM;
      painter.line(corners, { stroke: GROUND, width: 5 });
      painter.line(corners, { stroke: colour, width: 2.5 });
      painter.line([...corners.slice(-1), ...ends.slice(1)], { stroke: colour, dash: [3, 4] });
      if (ends[1]) painter.label(ends[1], 10, [[routeText(this.route), colour]], true);
    }
    for (const end of ends) painter.circle(end, 4.5, { fill: INK, stroke: GROUND, width: 2 });
    if (this.tool !== "obstacle" || !map.pointer) return;
    const [[x, y], side] = [map.pointer, this.size * 100 * camera.scale];
    painter.pen.beginPath();
    painter.pen.rect(x - side / 2, y - side / 2, side, side);
    painter.paint({ fill: "#8d9bb033", stroke: INK, dash: [4, 3] });
  }
}
