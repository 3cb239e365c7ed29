import type { Point } from "./format";
import { lastUpTo } from "./track";

export interface Pose {
  position: Point;
  /** Radians from +X towards +Z. */
  angle: number;
}

/** X, Y, Z and the heading in degrees. */
const PARTS = 4;

/** One actor's moves. They are most of a recording, so they are packed. */
export class Poses {
  private count = 0;
  private ticks = new Int32Array(0);
  private parts = new Int32Array(0);

  /** From five numbers a move, each counted on from the move before: its tick, then its parts. */
  constructor(steps: number[] = []) {
    this.keep(0, steps.length / 5);
    let [tick, x, y, z, heading] = [0, 0, 0, 0, 0];
    for (let at = 0; at < steps.length; at += 5) {
      tick += steps[at] ?? 0;
      x += steps[at + 1] ?? 0;
      y += steps[at + 2] ?? 0;
      z += steps[at + 3] ?? 0;
      heading += steps[at + 4] ?? 0;
      this.push(tick, [x, y, z], heading);
    }
  }

  push(tick: number, position: Point, heading: number): void {
    if (this.count === this.ticks.length) this.keep(0, Math.ceil(this.count * 1.5) + 8);
    const at = this.count * PARTS;
    this.ticks[this.count++] = tick;
    this.parts.set(position, at);
    this.parts[at + 3] = heading;
  }

  at(tick: number): Pose | undefined {
    return this.move(lastUpTo(this.ticks, tick, this.count));
  }

  /** About `count` of the positions, evenly spread. */
  samples(count: number): Point[] {
    const stride = Math.max(1, Math.ceil(this.count / count));
    const moves = Array.from({ length: Math.ceil(this.count / stride) }, (_, at) => at * stride);
    return moves.flatMap((move) => this.move(move) ?? []).map(({ position }) => position);
  }

  dropBefore(tick: number): void {
    const first = Math.max(0, lastUpTo(this.ticks, tick, this.count));
    this.keep(first, this.count - first);
  }

  private move(index: number): Pose | undefined {
    if (index < 0) return undefined;
    const part = (offset: number) => this.parts[index * PARTS + offset] ?? 0;
    return { position: [part(0), part(1), part(2)], angle: (part(3) * Math.PI) / 180 };
  }

  /** Copies the moves from `first` on into arrays with room for `room`. */
  private keep(first: number, room: number): void {
    const [ticks, parts] = [new Int32Array(room), new Int32Array(room * PARTS)];
    ticks.set(this.ticks.subarray(first, this.count));
    parts.set(this.parts.subarray(first * PARTS, this.count * PARTS));
    [this.ticks, this.parts, this.count] = [ticks, parts, this.count - first];
  }
}
