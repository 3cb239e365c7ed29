import type { ContextPicture, OptionPicture, Point } from "../data/format";
import type { Pixel } from "../map/camera";
import type { Painter } from "../map/painter";
import { filterGlyph, GROUND, INK, OFF_NAVMESH, scoreColour } from "../palette";
import { droppedBy, pickedAs, type Shading } from "./run";

/** With more picks than this, only the first is ringed. */
const MAX_RINGS = 12;

/** The usual distance between neighbours, in centimetres. */
export function spacingOf(positions: Point[]): number {
  const stride = Math.ceil(positions.length / 15);
  const gaps = positions
    .filter((_, item) => item % stride === 0)
    .map(([x, , z]) =>
      positions.reduce(
        (gap, other) => Math.min(gap, Math.hypot(other[0] - x, other[2] - z) || gap),
        300,
      ),
    );
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 100;
}

export function drawPoints(
  painter: Painter,
  option: OptionPicture,
  shading: Shading,
  spacing: number,
  focus: number | undefined,
): void {
  const camera = painter.camera;
  const radius = Math.min(11, Math.max(1.5, 0.36 * spacing * camera.scale));
  option.positions.forEach((position, item) => {
    const [at, share] = [camera.toPixel(position), shading.share(item)];
    if (!camera.shows(at, radius)) return;
    painter.fadeFor(position, share === undefined ? 0.8 : 1);
    if (share !== undefined) return painter.circle(at, radius, { fill: scoreColour(share) });
    const [outcome, test] = [option.outcomes[item], droppedBy(option.outcomes[item])];
    const glyph = test === undefined || outcome === "off_navmesh" ? OFF_NAVMESH : filterGlyph(test);
    painter.glyph(at, glyph, Math.min(1.1, radius / 5), { stroke: glyph.colour, width: 1.3 });
  });
  painter.pen.globalAlpha = 1;
  const picks = option.positions
    .map((position, item) => ({ position, place: pickedAs(option.outcomes[item]) }))
    .filter(({ place }) => place !== undefined);
  for (const { position, place } of picks.filter(
    ({ place }) => place === 0 || picks.length <= MAX_RINGS,
  )) {
    painter.circle(camera.toPixel(position), radius + 4, {
      stroke: "#fff",
      width: place === 0 ? 2.5 : 1,
    });
  }
  const focused = option.positions[focus ?? -1];
  if (focused)
    painter.circle(camera.toPixel(focused), radius + 8, {
      stroke: "#fff",
      width: 1.5,
      dash: [3, 3],
    });
}

export function drawContexts(painter: Painter, contexts: ContextPicture[]): void {
  for (const { name, members } of contexts) {
    for (const [position] of members) {
      const at = painter.camera.toPixel(position);
      painter.glyph(at, { shape: "M0-6l6 6l-6 6l-6-6z", colour: INK }, 1, {
        fill: "#fff",
        stroke: GROUND,
        width: 1.5,
      });
      if (members.length <= 2) painter.label(at, 9, [[name, INK]]);
    }
  }
}

/** The item on the shown storey that is nearest to a pixel, if one is near. */
export function itemAt(painter: Painter, option: OptionPicture, [x, y]: Pixel): number | undefined {
  let [nearest, least]: [number | undefined, number] = [undefined, 18];
  option.positions.forEach((position, item) => {
    const at = painter.camera.toPixel(position);
    const distance = Math.hypot(at[0] - x, at[1] - y);
    if (distance < least && painter.isOnStorey(position)) [nearest, least] = [item, distance];
  });
  return nearest;
}
