/** What an agent looks at, walks to, claims and fights. */

import type { Point } from "../../data/format";
import type { Pixel } from "../../map/camera";
import type { Painter, Style } from "../../map/painter";
import { ACCENT, COOL } from "../../palette";
import { type Figure, roughly } from "./figure";

export function drawSight(
  painter: Painter,
  { at, angle, identity, team }: Figure,
  isChosen: boolean,
): void {
  if (!identity.sight) return;
  const half = (identity.sight.half_angle * Math.PI) / 180;
  const wedge = (middle: Pixel, reach: number, heading: number, style: Style) => {
    const { pen } = painter;
    pen.beginPath();
    pen.moveTo(...middle);
    pen.arc(...middle, Math.max(0, reach), heading - half, heading + half);
    pen.closePath();
    painter.paint(style);
  };
  const reach = identity.sight.radius * 100 * painter.camera.scale;
  if (isChosen) return wedge(at, reach, angle, { fill: "#cfe3ff09", stroke: `${team.colour}77` });
  // Whole cones of a crowd would hide the map, so the others show only their angle.
  const [near, heading] = [Math.ceil(Math.min(reach, 200 * painter.camera.scale)), roughly(angle)];
  painter.stamp(at, near + 1, `sight ${near} ${heading} ${half}`, (middle) =>
    wedge(middle, near, heading, { fill: "#cfe3ff0d" }),
  );
}

/** The index of the first corner that is still ahead of a walker. */
function nextCorner(path: Point[], [x, , z]: Point): number {
  let [next, least] = [0, Infinity];
  path.forEach((to, at) => {
    const from = path[at - 1] ?? to;
    const [across, down] = [to[0] - from[0], to[2] - from[2]];
    const share = Math.min(
      1,
      Math.max(0, ((x - from[0]) * across + (z - from[2]) * down) / (across ** 2 + down ** 2 || 1)),
    );
    const distance = Math.hypot(from[0] + share * across - x, from[2] + share * down - z);
    if (distance <= least) [next, least] = [at, distance];
  });
  return next;
}

export function drawPath(painter: Painter, figure: Figure, tick: number, isChosen: boolean): void {
  const path = figure.actor.path.at(tick) ?? [];
  const ahead = path
    .slice(nextCorner(path, figure.position))
    .map((corner) => painter.camera.toPixel(corner));
  const [goal, colour] = [ahead.at(-1), isChosen ? "#ffffff" : "#ffffff66"];
  if (!goal) return;
  painter.line([figure.at, ...ahead], { stroke: colour, width: isChosen ? 1.8 : 1 });
  painter.stamp(goal, 3, `goal ${colour}`, (middle) =>
    painter.circle(middle, 2.5, { fill: colour }),
  );
}

export function drawClaim(painter: Painter, { actor }: Figure, tick: number): void {
  const claim = actor.claim.at(tick);
  if (!claim) return;
  const radius = Math.max(3, Math.round(claim.radius * 100 * painter.camera.scale));
  painter.stamp(painter.camera.toPixel(claim.position), radius + 1, `claim ${radius}`, (middle) =>
    painter.circle(middle, radius, { stroke: `${COOL}70`, dash: [2, 3] }),
  );
}

/** The line is solid and bright while the agent holds one of the target's tokens. */
export function drawTargetLine(
  painter: Painter,
  figure: Figure,
  target: Figure,
  tick: number,
): void {
  const holds = target.actor.pools
    .at(tick)
    ?.some(({ holders }) => holders.includes(figure.actor.who));
  painter.line(
    [figure.at, target.at],
    holds ? { stroke: ACCENT, width: 2.5 } : { stroke: `${figure.team.colour}80`, dash: [5, 5] },
  );
}
