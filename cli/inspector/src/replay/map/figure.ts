import type { Actor } from "../../data/actor";
import type { Identity, Stance, Status } from "../../data/format";
import type { Pose } from "../../data/poses";
import type { Recording } from "../../data/recording";
import type { Camera, Pixel } from "../../map/camera";
import { type Glyph, teamGlyph } from "../../palette";

/** One actor in one frame of the map. */
export interface Figure extends Pose {
  actor: Actor;
  identity: Identity;
  status: Status | undefined;
  stance: Stance | undefined;
  isAlive: boolean;
  team: Glyph;
  at: Pixel;
  /** In pixels. */
  radius: number;
}

export function figuresAt(recording: Recording, tick: number, camera: Camera): Map<Actor, Figure> {
  const figures = new Map<Actor, Figure>();
  for (const actor of recording.actors) {
    const [pose, identity] = [actor.pose(tick), actor.identity.at(tick)];
    if (!pose || !identity) continue;
    const [status, stance] = [actor.status.at(tick), actor.stance.at(tick)];
    const team = recording.teams.get(identity.team) ?? teamGlyph(0);
    const [at, radius] = [
      camera.toPixel(pose.position),
      Math.max(5, Math.round(identity.radius * 200 * camera.scale) / 2),
    ];
    figures.set(actor, {
      position: pose.position,
      angle: pose.angle,
      actor,
      identity,
      status,
      stance,
      isAlive: status?.is_alive ?? true,
      team,
      at,
      radius,
    });
  }
  return figures;
}

export const along = ([x, y]: Pixel, angle: number, distance: number): Pixel => [
  x + Math.cos(angle) * distance,
  y + Math.sin(angle) * distance,
];

const TURN = Math.PI / 36;

/** To the nearest five degrees, so that a crowd needs few stamps. */
export const roughly = (angle: number): number => Math.round(angle / TURN) * TURN;
