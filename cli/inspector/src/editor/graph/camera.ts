/** Which part of the graph is in view. */

import type { Dimensions, Viewport } from "@xyflow/react";
import type { Box, Layout } from "./layout";

export const [LEAST_ZOOM, MOST_ZOOM] = [0.15, 1.6];
/** Below this, cards are hard to read. */
const LEAST_OPENING_ZOOM = 0.7;
const MARGIN = { x: 20, y: 40 };

/** All of the tree if `least` allows, and otherwise its top left. */
export function fitted(layout: Layout, view: Dimensions, least = LEAST_ZOOM): Viewport {
  const zoomFor = (room: number, size: number) => Math.min(room / size, 1);
  const [width, height] = [view.width - 2 * MARGIN.x, view.height - 2 * MARGIN.y];
  const zoom = Math.max(
    least,
    Math.min(zoomFor(width, layout.width), zoomFor(height, layout.height)),
  );
  return {
    x: MARGIN.x + Math.min(Math.max(width - layout.width * zoom, 0) / 2, 40),
    y: MARGIN.y + Math.min(Math.max(height - layout.height * zoom, 0) / 2, 120),
    zoom,
  };
}

export const opening = (layout: Layout, view: Dimensions) =>
  fitted(layout, view, LEAST_OPENING_ZOOM);

/** The least pan that brings a card into view. */
export function revealing(box: Box, { x, y, zoom }: Viewport, view: Dimensions): Viewport {
  const pan = (now: number, start: number, size: number, room: number, margin: number) =>
    Math.max(Math.min(now, room - margin - (start + size) * zoom), margin - start * zoom);
  return {
    x: pan(x, box.x, box.width, view.width, MARGIN.x),
    y: pan(y, box.y, box.height, view.height, MARGIN.y),
    zoom,
  };
}
