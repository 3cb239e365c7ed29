/** Marks on the map that belong to no body. */

import type { Point } from "../../data/format";
import type { Painter } from "../../map/painter";
import { COOL, MUTED, WARM } from "../../palette";
import type { Cursor } from "../cursor";

/** How long a noise is shown, in microseconds. */
const NOISE_LIFE = 800_000;

export function drawNoises(painter: Painter, { recording, tick, time }: Cursor): void {
  for (const entry of recording.noises.between(recording.tickAt(time - NOISE_LIFE), tick)) {
    const [noise, age] = [entry.detail?.noise, (time - recording.timeOf(entry.tick)) / NOISE_LIFE];
    if (!noise) continue;
    painter.fadeFor(noise.position, 0.8 * (1 - age));
    const radius = (12 + 26 * age) * Math.min(2.5, Math.sqrt(noise.loudness));
    for (const ring of [1, 0.7])
      painter.circle(painter.camera.toPixel(noise.position), radius * ring, {
        stroke: COOL,
        width: 1.2,
      });
  }
  painter.pen.globalAlpha = 1;
}

interface Belief {
  position: Point;
  text: string;
  colour: typeof WARM | typeof MUTED;
}

/** Where the chosen agent believes others to be, and the points on its blackboard. */
export function beliefsOf({ recording, tick, mind }: Cursor): Belief[] {
  const memories = (mind?.knows.at(tick) ?? []).flatMap<Belief>(({ source, memory }) =>
    memory ? { position: memory[1], text: `${recording.nameOf(source)}?`, colour: WARM } : [],
  );
  const keys = recording.trees.get(mind?.branch.at(tick)?.tree ?? -1)?.keys ?? [];
  const points = keys.flatMap<Belief>((name) => {
    const position = mind?.keys.get(name)?.at(tick)?.[1];
    return position ? { position, text: name, colour: MUTED } : [];
  });
  return [...memories, ...points];
}

export function drawBelief(painter: Painter, { position, colour }: Belief): void {
  const [at, style] = [painter.camera.toPixel(position), { stroke: colour, width: 1.5 }];
  if (colour === WARM) painter.circle(at, 7, { ...style, dash: [3, 2] });
  else painter.glyph(at, { shape: "M-4 0h8m-4-4v8", colour }, 1, style);
}
