/** Marks on the map that belong to no body. */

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

/** Where the chosen agent believes others to be, and the points on its blackboard. */
export function drawBeliefs(painter: Painter, { recording, tick, mind }: Cursor): void {
  for (const { source, memory } of mind?.knows.at(tick) ?? []) {
    if (!memory) continue;
    const at = painter.camera.toPixel(memory[1]);
    painter.circle(at, 7, { stroke: WARM, width: 1.5, dash: [3, 2] });
    painter.label(at, 10, [[`${recording.nameOf(source)}?`, WARM]]);
  }
  for (const name of recording.trees.get(mind?.branch.at(tick)?.tree ?? -1)?.keys ?? []) {
    const position = mind?.keys.get(name)?.at(tick)?.[1];
    if (!position) continue;
    const at = painter.camera.toPixel(position);
    painter.glyph(at, { shape: "M-4 0h8m-4-4v8", colour: MUTED }, 1, { stroke: MUTED, width: 1.5 });
    painter.label(at, 6, [[name, MUTED]]);
  }
}
