import type { Part, Patch, Plan } from "./format";
import { lastUpTo } from "./track";

/** A level that changes, as it stood at any tick. */
export class ChangingLevel {
  private readonly ticks: number[];
  private shown: { last: number; plan: Plan };

  constructor(
    private readonly first: Plan,
    private readonly patches: Patch[],
  ) {
    this.ticks = patches.map(([tick]) => tick);
    this.shown = { last: -1, plan: first };
  }

  /** The same object for as long as nothing changes. */
  at(tick: number): Plan {
    const last = lastUpTo(this.ticks, tick);
    if (last !== this.shown.last) this.shown = { last, plan: this.patched(last) };
    return this.shown.plan;
  }

  private patched(last: number): Plan {
    const latest = new Map<string, [Part, Plan | null]>();
    for (const [, part, plan] of this.patches.slice(0, last + 1))
      latest.set(JSON.stringify(part), [part, plan]);
    const base = { ...this.first };
    const isHidden = new Uint8Array(base.floors.length);
    const parts = [base];
    for (const [part, plan] of latest.values()) {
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
