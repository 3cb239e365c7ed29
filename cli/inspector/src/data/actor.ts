import type { Claim, Detail, Identity, Point, Pool, Stance, Status, Tactics, Who } from "./format";
import { lastUpTo, Track } from "./track";

export interface Entry {
  tick: number;
  actor: Actor | undefined;
  name: string;
  text: string;
  detail: Detail | null;
}

export interface Pose {
  position: Point;
  /** Radians from +X towards +Z. */
  angle: number;
}

export type BodyPiece = Record<string, unknown[] | undefined> & { poses: number[] };

/** What the map and the lanes need of one actor, over the whole recording. */
export class Actor {
  readonly identity: Track<Identity>;
  readonly status: Track<Status>;
  readonly stance: Track<Stance>;
  readonly path: Track<Point[]>;
  readonly claim: Track<Claim | null>;
  readonly pools: Track<Pool[]>;
  readonly tactics: Track<Tactics>;
  /** Its events, by their name. */
  readonly entries = new Map<string, Track<Entry>>();
  readonly firstTick: number;
  /** The tick in which it was removed. */
  readonly endTick: number;
  private readonly poseTicks: Int32Array;
  private readonly poses: Int32Array;

  constructor(
    readonly who: Who,
    readonly name: string,
    body: BodyPiece,
  ) {
    this.identity = new Track(body.identity);
    this.status = new Track(body.status);
    this.stance = new Track(body.stance);
    this.path = new Track(body.path);
    this.claim = new Track(body.claim);
    this.pools = new Track(body.pools);
    this.tactics = new Track(body.tactics);
    this.firstTick = this.identity.ticks[0] ?? Infinity;
    this.endTick = new Track(body.gone).ticks[0] ?? Infinity;
    // Each of a move's five numbers counts on from the move before it.
    const poses = Int32Array.from(body.poses);
    for (let at = 5; at < poses.length; at++) poses[at] = (poses[at] ?? 0) + (poses[at - 5] ?? 0);
    this.poses = poses;
    this.poseTicks = new Int32Array(poses.length / 5).map((_, move) => poses[move * 5] ?? 0);
  }

  /** Nothing before it was added and after it was removed. */
  pose(tick: number): Pose | undefined {
    const at = lastUpTo(this.poseTicks, tick) * 5;
    if (at < 0 || tick >= this.endTick) return undefined;
    const part = (offset: number) => this.poses[at + offset] ?? 0;
    return { position: [part(1), part(2), part(3)], angle: (part(4) * Math.PI) / 180 };
  }

  /** About `count` of its positions, spread over its life. */
  samples(count: number): Point[] {
    const stride = Math.ceil(this.poseTicks.length / count);
    const ticks = [...this.poseTicks.filter((_, move) => move % stride === 0)];
    return ticks.flatMap((tick) => this.pose(tick) ?? []).map((pose) => pose.position);
  }
}
