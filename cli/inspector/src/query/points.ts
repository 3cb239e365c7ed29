import type { ContextPicture, OptionPicture, Point } from "../data/format";
import type { Pixel } from "../map/camera";
import type { Painter } from "../map/painter";
import {
  contextGlyph,
  filterGlyph,
  GROUND,
  INK,
  OFF_NAVMESH,
  scoreColour,
  TAKEN,
} from "../palette";
import { droppedBy, pickedAs, type Shading } from "./run";

/** With more picks than this, only the first is ringed. */
const MAX_RINGS = 12;

/** Labels keep off the points of a query that has no more than this. */
const MAX_UNCOVERED = 100;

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
    if (share !== undefined) {
      painter.circle(at, radius, { fill: scoreColour(share) });
      if (option.positions.length <= MAX_UNCOVERED)
        painter.reserve(at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius);
      if (option.outcomes[item] === "taken")
        painter.glyph(at, TAKEN, radius / 7, { stroke: GROUND, width: 2 });
      return;
    }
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

/** Each context has a shape of its own, and is named once. */
export function drawContexts(painter: Painter, contexts: ContextPicture[]): void {
  const marked = contexts.map(({ name, members }, order) => ({
    name,
    glyph: contextGlyph(order),
    places: members.map(([position]) => painter.camera.toPixel(position)),
  }));
  // Lists go under the single members that they may hold too.
  marked.sort((a, b) => b.places.length - a.places.length);
  for (const { glyph, places } of marked) {
    for (const [x, y] of places) {
      painter.glyph(
        [x, y],
        glyph,
        0.85,
        places.length > 1
          ? { stroke: INK, width: 1.3 }
          : { fill: "#fff", stroke: GROUND, width: 1.5 },
      );
      painter.reserve(x - 5, y - 5, x + 5, y + 5);
    }
  }
  for (const { name, places } of marked.reverse()) {
    const text = places.length > 1 ? `${name}, 1 of ${places.length}` : name;
    if (places[0]) painter.label(places[0], 9, [[text, INK]], true);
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
