/** The index of the last of some rising numbers that is at most `limit`, or -1. */
export function lastUpTo(rising: ArrayLike<number>, limit: number, count = rising.length): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((rising[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Values in the order of their ticks. Each holds until the next. */
export class Track<Value> {
  readonly ticks: number[] = [];
  readonly values: Value[] = [];

  /** From a flat list of ticks and values in turn. */
  constructor(flat: unknown[] = []) {
    for (let at = 0; at < flat.length; at += 2)
      this.push(flat[at] as number, flat[at + 1] as Value);
  }

  push(tick: number, value: Value): void {
    this.ticks.push(tick);
    this.values.push(value);
  }

  /** Forgets what no longer holds at `tick`. */
  dropBefore(tick: number): void {
    this.dropFirst(this.indexAt(tick));
  }

  dropFirst(count: number): void {
    this.ticks.splice(0, count);
    this.values.splice(0, count);
  }

  indexAt(tick: number): number {
    return lastUpTo(this.ticks, tick);
  }

  at(tick: number): Value | undefined {
    return this.values[this.indexAt(tick)];
  }

  /** The values after the tick `from`, up to and with the tick `to`. */
  between(from: number, to: number): Value[] {
    return this.values.slice(this.indexAt(from) + 1, this.indexAt(to) + 1);
  }

  /** The last `count` values up to `tick`, newest first. */
  latest(tick: number, count: number): Value[] {
    const end = this.indexAt(tick) + 1;
    return this.values.slice(Math.max(0, end - count), end).reverse();
  }
}

/** The track under `key`, which is made if need be. */
export function trackIn<Key, Value>(tracks: Map<Key, Track<Value>>, key: Key): Track<Value> {
  const track = tracks.get(key) ?? new Track<Value>();
  tracks.set(key, track);
  return track;
}
