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
  const changes = [actor.stance, actor.status].flatMap((track) =>
    track.ticks.slice(track.indexAt(start) + 1, track.indexAt(end - 1) + 1),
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
  const marks = MARKS.map(([event, , glyph]) => {
    const entries = actor.entries.get(event)?.between(stretch.first - 1, stretch.last) ?? [];
    return { glyph, xs: entries.map(({ tick }) => stretch.xOf(tick)) };
  });
  for (const { from, to, state } of spells(actor, stretch)) {
    const [left, width] = [stretch.xOf(from), Math.max(1, stretch.xOf(to) - stretch.xOf(from) - 1)];
    const colour = recording.states.get(state ?? "")?.colour ?? "#556274";
    pen.fillStyle = `${colour}30`;
    pen.fillRect(left, y - 8, width, 13);
    pen.fillStyle = colour;
    pen.fillRect(left, y + 5, width, 3);
    if (!state || width < 30) continue;
    const right = left + pen.measureText(state).width + 10;
    const isClear =
      right < left + width && !marks.some(({ xs }) => xs.some((x) => x > left + 1 && x < right));
    pen.fillStyle = INK;
    if (isClear) pen.fillText(state, left + 6, y - 1);
  }
  pen.strokeStyle = GROUND;
  for (const { glyph, xs } of marks) {
    let lastX = -Infinity;
    pen.fillStyle = glyph.colour;
    for (const x of xs) {
      if (x - lastX < 3) continue;
      lastX = x;
      pen.translate(x, y);
      pen.stroke(pathOf(glyph));
      pen.fill(pathOf(glyph));
      pen.translate(-x, -y);
    }
  }
}
