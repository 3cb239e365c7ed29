import type { Patch, Plan } from "./format";
import { lastUpTo } from "./track";

/** A level that changes, as it stood at any tick. */
export class ChangingLevel {
  private patches: Patch[] = [];
  private ticks: number[] = [];
  private shown: { last: Patch | undefined; plan: Plan };

  constructor(private readonly first: Plan) {
    this.shown = { last: undefined, plan: first };
  }

  /** Something that is another after each change. */
  get latest(): object {
    return this.patches.at(-1) ?? this.first;
  }

  add(patch: Patch): void {
    this.patches.push(patch);
    this.ticks.push(patch[0]);
  }

  /** Forgets the patches that others had replaced by `tick`. */
  dropBefore(tick: number): void {
    const last = lastUpTo(this.ticks, tick);
    const holding = new Set(this.holding(last));
    this.patches = this.patches.filter((patch, at) => at > last || holding.has(patch));
    this.ticks = this.patches.map(([from]) => from);
  }

  /** The same object for as long as nothing changes. */
  at(tick: number): Plan {
    const at = lastUpTo(this.ticks, tick);
    const last = this.patches[at];
    if (last !== this.shown.last) this.shown = { last, plan: this.patched(at) };
    return this.shown.plan;
  }

  /** Each part's latest patch, up to the one at the index `last`. */
  private holding(last: number): Iterable<Patch> {
    const patches = this.patches.slice(0, last + 1);
    return new Map(patches.map((patch) => [JSON.stringify(patch[1]), patch])).values();
  }

  private patched(last: number): Plan {
    const base = { ...this.first };
    const isHidden = new Uint8Array(base.floors.length);
    const parts = [base];
    for (const [, part, plan] of this.holding(last)) {
      if (!plan) continue;
      if (part === "links") base.links = [];
      else if (part === "geometry") [base.walls, base.ground] = [[], []];
      else if ("tile" in part) isHidden.fill(1, part.tile.first, part.tile.end);
      parts.push(plan);
    }
    base.floors = base.floors.filter((_, at) => !isHidden[at]);
    return {
      floors: parts.flatMap((part) => part.floors),
      links: parts.flatMap((part) => part.links),
      walls: parts.flatMap((part) => part.walls),
      ground: parts.flatMap((part) => part.ground),
    };
  }
}
