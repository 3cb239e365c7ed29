import type { Actor } from "../../data/actor";
import type { Recording } from "../../data/recording";
import { pathOf } from "../../glyph";
import { GROUND, INK } from "../../palette";
import { MARKS } from "./marks";

export const LANE_HEIGHT = 20;

/** The ticks that the lanes show, and where each lies across them. */
export interface Stretch {
  first: number;
  last: number;
  xOf(tick: number): number;
}

/** The runs of ticks in which an actor was alive and in one state. */
function spells(
  actor: Actor,
  { first, last }: Stretch,
): { from: number; to: number; state: string | null | undefined }[] {
  const [start, end] = [Math.max(first, actor.firstTick), Math.min(last, actor.endTick)];
  const changes = [...actor.stance.ticks, ...actor.status.ticks].filter(
    (tick) => tick > start && tick < end,
  );
  const found: ReturnType<typeof spells> = [];
  for (const from of start <= end ? [start, ...changes.sort((a, b) => a - b)] : []) {
    const state =
      actor.status.at(from)?.is_alive === false
        ? undefined
        : (actor.stance.at(from)?.state ?? null);
    const previous = found.at(-1);
    if (previous && previous.state === state) continue;
    if (previous) previous.to = from;
    found.push({ from, to: end, state });
  }
  return found.filter(({ state }) => state !== undefined);
}

/** Draws one actor's states and marks about the height `y`. */
export function drawLane(
  pen: CanvasRenderingContext2D,
  recording: Recording,
  actor: Actor,
  stretch: Stretch,
  y: number,
): void {
  for (const { from, to, state } of spells(actor, stretch)) {
    const [left, width] = [stretch.xOf(from), stretch.xOf(to) - stretch.xOf(from)];
    pen.fillStyle = `${recording.states.get(state ?? "")?.colour ?? "#667788"}66`;
    pen.fillRect(left, y - 7, Math.max(width - 1, 1), 14);
    pen.fillStyle = INK;
    if (state && width > 30 && pen.measureText(state).width + 12 < width)
      pen.fillText(state, left + 7, y + 0.5);
  }
  pen.strokeStyle = GROUND;
  for (const [event, , glyph] of MARKS) {
    let lastX = -Infinity;
    pen.fillStyle = glyph.colour;
    for (const { tick } of actor.entries.get(event)?.between(stretch.first - 1, stretch.last) ??
      []) {
      const x = stretch.xOf(tick);
      if (x - lastX < 3) continue;
      lastX = x;
      pen.translate(x, y);
      pen.stroke(pathOf(glyph));
      pen.fill(pathOf(glyph));
      pen.translate(-x, -y);
    }
  }
}
