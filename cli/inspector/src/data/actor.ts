import type { Claim, Detail, Identity, Point, Pool, Stance, Status, Tactics, Who } from "./format";
import { type Pose, Poses } from "./poses";
import { Track } from "./track";

export interface Entry {
  tick: number;
  actor: Actor | undefined;
  name: string;
  text: string;
  detail: Detail | null;
}

export type BodyPiece = Record<string, unknown[] | undefined> & { poses: number[] };

/** The facts that the map needs of every actor. The rest are its mind. */
export const BODY_FACTS = [
  "identity",
  "gone",
  "status",
  "stance",
  "path",
  "claim",
  "pools",
  "tactics",
] as const;

/** What the map and the lanes need of one actor, over the whole recording. */
export class Actor {
  readonly identity: Track<Identity>;
  readonly gone: Track<null>;
  readonly status: Track<Status>;
  readonly stance: Track<Stance>;
  readonly path: Track<Point[]>;
  readonly claim: Track<Claim | null>;
  readonly pools: Track<Pool[]>;
  readonly tactics: Track<Tactics>;
  readonly poses: Poses;
  /** Its events, by their name. */
  readonly entries = new Map<string, Track<Entry>>();

  constructor(
    readonly who: Who,
    readonly name: string,
    body?: BodyPiece,
  ) {
    this.identity = new Track(body?.identity);
    this.gone = new Track(body?.gone);
    this.status = new Track(body?.status);
    this.stance = new Track(body?.stance);
    this.path = new Track(body?.path);
    this.claim = new Track(body?.claim);
    this.pools = new Track(body?.pools);
    this.tactics = new Track(body?.tactics);
    this.poses = new Poses(body?.poses);
  }

  get firstTick(): number {
    return this.identity.ticks[0] ?? Infinity;
  }

  /** The tick in which it was removed. */
  get endTick(): number {
    return this.gone.ticks[0] ?? Infinity;
  }

  /** Nothing before it was added and after it was removed. */
  pose(tick: number): Pose | undefined {
    return tick < this.endTick ? this.poses.at(tick) : undefined;
  }

  /** Keeps what holds at `tick`, and the last event of each name. */
  dropBefore(tick: number): void {
    const facts = BODY_FACTS.map((name) => this[name]);
    for (const track of [this.poses, ...facts, ...this.entries.values()]) track.dropBefore(tick);
  }
}
