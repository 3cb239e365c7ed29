/** Slots, cover, seats and influence maps. */

import type { LayerPicture, Point } from "../../data/format";
import type { Painter } from "../../map/painter";
import { ACCENT, COOL, type Glyph, INK, WARM } from "../../palette";
import type { Figure } from "./figure";

export const SQUARE = "M-4-4h8v8h-8z";

const PLACES = {
  slot: { shape: "M0-5l5 5l-5 5l-5-5z", colour: COOL },
  cover: { shape: "M-4-4h8v4q0 4-4 6q-4-2-4-6z", colour: INK },
  peek: { shape: "M-5 0q5-6 10 0q-5 6-10 0z", colour: ACCENT },
  object: { shape: SQUARE, colour: ACCENT },
};

const LAYER_COLOURS = [WARM, COOL, "#5fd0a5", "#d58fd0"];

export const layerGlyph = (order: number): Glyph => ({
  shape: SQUARE,
  colour: LAYER_COLOURS[order % LAYER_COLOURS.length] ?? WARM,
});

export function drawPlaces(painter: Painter, figure: Figure, tick: number): void {
  for (const [kind, place] of figure.actor.tactics.at(tick)?.places ?? []) {
    const [at, glyph] = [painter.camera.toPixel(place), PLACES[kind]];
    if (kind !== "peek")
      painter.line([figure.at, at], { stroke: `${glyph.colour}50`, dash: [2, 3] });
    painter.glyph(at, glyph, 1, { stroke: glyph.colour, width: 1.2 });
  }
}

/** A layer's strongest cell is drawn boldest, unless it is below 1. */
export function drawInfluence(painter: Painter, layer: LayerPicture, { colour }: Glyph): void {
  const size = layer.cell_size;
  const strongest = layer.cells.reduce((most, [, value]) => Math.max(most, Math.abs(value)), 100);
  for (const [ground, value] of layer.cells) {
    const corner = (across: number, down: number): Point => [
      (Math.floor(ground[0] / size) + across) * size,
      ground[1],
      (Math.floor(ground[2] / size) + down) * size,
    ];
    const corners = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
    painter.fadeFor(ground, (0.6 * Math.abs(value)) / strongest);
    painter.line(
      corners.map((point) => painter.camera.toPixel(point)),
      { fill: colour },
    );
  }
  painter.pen.globalAlpha = 1;
}
