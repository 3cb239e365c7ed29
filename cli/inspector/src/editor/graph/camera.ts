/** Which part of the graph is in view. */

import { useReactFlow, type Dimensions, type Viewport } from "@xyflow/react";
import { useEffectEvent, useLayoutEffect, useMemo, useState, type RefObject } from "react";
import type { Box, Layout } from "./layout";
import type { Memory } from "./memory";

export const [LEAST_ZOOM, MOST_ZOOM] = [0.15, 1.6];
/** Below this, cards are hard to read. */
const LEAST_OPENING_ZOOM = 0.7;
const MARGIN = { x: 20, y: 40 };

/** All of the tree if `least` allows, and otherwise its top left. */
function fitted(layout: Layout, view: Dimensions, least = LEAST_ZOOM): Viewport {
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

/** The least pan that brings a card into view. */
function revealing(box: Box, { x, y, zoom }: Viewport, view: Dimensions): Viewport {
  const pan = (now: number, start: number, size: number, room: number, margin: number) =>
    Math.max(Math.min(now, room - margin - (start + size) * zoom), margin - start * zoom);
  return {
    x: pan(x, box.x, box.width, view.width, MARGIN.x),
    y: pan(y, box.y, box.height, view.height, MARGIN.y),
    zoom,
  };
}

function sizeOf(element: HTMLElement | null): Dimensions | undefined {
  const { clientWidth: width = 0, clientHeight: height = 0 } = element ?? {};
  return width > 0 && height > 0 ? { width, height } : undefined;
}

/**
 * Keeps `target` in view. Until the user moves the view, it is fitted to the panel's size.
 * `first` waits for the panel to have a size, which it lacks while it is hidden.
 */
export function useCamera(
  surface: RefObject<HTMLElement | null>,
  memory: Memory,
  layout: Layout,
  target: Box | undefined,
) {
  const flow = useReactFlow();
  const [first, setFirst] = useState<Viewport>();

  const frame = useEffectEvent((isResized: boolean) => {
    const size = sizeOf(surface.current);
    if (!size) return;
    const now = flow.viewportInitialized ? flow.getViewport() : memory.viewport;
    const isKept = now && (memory.isPlacedByHand || !isResized);
    const view = isKept ? now : fitted(layout, size, LEAST_OPENING_ZOOM);
    const shown = target ? revealing(target, view, size) : view;
    if (flow.viewportInitialized) void flow.setViewport(shown);
    else setFirst(shown);
  });
  useLayoutEffect(() => frame(false), [target]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => frame(true));
    if (surface.current) observer.observe(surface.current);
    return () => observer.disconnect();
  }, [surface]);

  const moves = useMemo(
    () => ({
      fit() {
        const size = sizeOf(surface.current);
        memory.isPlacedByHand = true;
        if (size) void flow.setViewport(fitted(layout, size));
      },
      zoom(by: number) {
        memory.isPlacedByHand = true;
        void flow.zoomTo(flow.getZoom() * by);
      },
    }),
    [surface, memory, layout, flow],
  );
  return { first, moves };
}
