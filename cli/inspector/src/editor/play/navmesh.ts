import type { Plan } from "../../data/format";
import { changeCheck } from "../../dom";
import { extent } from "../../map/camera";
import { traceFace } from "../../map/level";
import type { Painter } from "../../map/painter";
import type { Band } from "../../map/storeys";
import { ACCENT, GROUND, type Glyph, WARM } from "../../palette";
import { call, causeOf, type Calls } from "../protocol";

export type Finding = Calls["survey"]["answer"][number];

export const ISLAND: Glyph = { shape: "M0-6l6 11h-12z", colour: WARM };
export const NEAR_MISS: Glyph = { shape: "M0-6l6 6l-6 6l-6-6z", colour: ACCENT };
const MESH = "#2fc79c";

/** The navmesh's polygons, and what the bake has to say of them. */
export class Navmesh {
  isShown = false;
  /** Or why there are none. Nothing while they are asked for. */
  findings: Finding[] | string | undefined;
  chosen: Finding | undefined;
  private polygons: Path2D | undefined;
  private readonly havePolygonsChanged = changeCheck();
  private surveyed: object | undefined;
  private isAsking = false;

  constructor(private readonly changed: () => void) {}

  /** Asks again whenever the newest level is another. */
  async survey(level: object): Promise<void> {
    if (!this.isShown || this.isAsking || level === this.surveyed) return;
    [this.isAsking, this.surveyed] = [true, level];
    this.findings = await call("survey", {}).catch(causeOf);
    [this.isAsking, this.chosen] = [false, undefined];
    this.changed();
  }

  draw(painter: Painter, plan: Plan, [low, high]: Band): void {
    if (!this.isShown) return;
    if (this.havePolygonsChanged(plan, low, high)) {
      this.polygons = new Path2D();
      for (const { corners } of plan.floors) {
        const [foot, top] = extent(corners, 1);
        if (foot < high && top >= low) traceFace(this.polygons, corners);
      }
    }
    const { pen, camera } = painter;
    pen.save();
    pen.globalCompositeOperation = "destination-over";
    pen.transform(camera.scale, 0, 0, camera.scale, ...camera.toPixel([0, 0, 0]));
    painter.paint(
      { fill: `${MESH}1c`, stroke: `${MESH}80`, width: 1 / camera.scale },
      this.polygons,
    );
    pen.restore();
    for (const finding of Array.isArray(this.findings) ? this.findings : []) {
      const [at, glyph] = [camera.toPixel(finding.at), finding.is_island ? ISLAND : NEAR_MISS];
      painter.fadeFor(finding.at);
      if (finding === this.chosen) pen.globalAlpha = 1;
      painter.glyph(at, glyph, 1, { fill: glyph.colour, stroke: GROUND });
      if (finding === this.chosen) painter.circle(at, 13, { stroke: "#fff", width: 1.5 });
    }
    pen.globalAlpha = 1;
  }
}
