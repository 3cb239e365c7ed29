import type { Plan, Point, Scenery } from "../../data/format";
import type { Painter, Style } from "../../map/painter";
import { WARM } from "../../palette";

/** Obstacles, and the areas and links that are shut. */
export function drawScenery(painter: Painter, plan: Plan, { obstacles, closed }: Scenery): void {
  const outline = (corners: Point[], style: Style) => {
    const [first] = corners;
    if (!first) return;
    painter.fadeFor(first);
    painter.line(
      [...corners, first].map((corner) => painter.camera.toPixel(corner)),
      style,
    );
  };
  const shut = { fill: `${WARM}28`, stroke: WARM, dash: [3, 3] };
  for (const name of closed) {
    for (const { corners, area } of plan.floors) if (area === name) outline(corners, shut);
    for (const { kind, from, to } of plan.links)
      if (kind === name) outline([from, to], { ...shut, width: 3 });
  }
  for (const corners of obstacles)
    outline(corners, { fill: "#8d9bb066", stroke: "#c9d3e0", width: 1.5 });
}
