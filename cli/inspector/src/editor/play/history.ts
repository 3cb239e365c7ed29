import { Actor, BODY_FACTS, type Entry } from "../../data/actor";
import type {
  Detail,
  Identity,
  Part,
  Plan,
  QueryPicture,
  Scenery,
  Stance,
  TreePicture,
} from "../../data/format";
import type { Mind } from "../../data/mind";
import { Recording } from "../../data/recording";
import type { Track } from "../../data/track";
import type { Frame } from "../protocol";
import { MindLog } from "./facts";

/** A frame holds a query whole, where a stored recording says where to find it. */
type FrameDetail = Omit<Detail, "query"> & { query?: QueryPicture; level?: [Part, Plan | null][] };

const MAX_BYTES = 256 << 20;
/** Dropping goes through every track, so it is done seldom and takes this share at once. */
const DROPPED_SHARE = 1 / 4;
const [TICK_BYTES, MOVE_BYTES, RECORD_BYTES] = [32, 30, 200];

/** About how much memory some parsed JSON takes. */
function weigh(value: unknown): number {
  if (typeof value === "string") return 24 + value.length;
  if (typeof value !== "object" || value === null) return 10;
  let bytes = 48;
  for (const member of Array.isArray(value) ? value : Object.values(value)) bytes += weigh(member);
  return bytes;
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A recording that grows a frame at a time, and forgets its oldest ticks when it is full. */
export class History extends Recording {
  private readonly minds = new Map<Actor, MindLog>();
  private lookedAt: MindLog | undefined;
  private readonly queries = new WeakMap<Entry, QueryPicture>();
  private readonly nameCounts = new Map<string, number>();
  /** Each part of the level as it was last patched, as JSON. */
  private readonly levelParts = new Map<string, string>();
  private keyTicks: number[] = [];
  /** What each tick has added. */
  private weights: number[] = [];
  private bytes = 0;

  constructor(
    title: string,
    plan: Plan,
    private readonly maxBytes = MAX_BYTES,
  ) {
    super(title, plan);
  }

  mindOf(actor: Actor): Mind {
    const log = this.logOf(actor);
    if (log !== this.lookedAt) this.lookedAt?.lookAway();
    this.lookedAt = log;
    return log.mind;
  }

  queryOf(entry: Entry): QueryPicture | undefined {
    return this.queries.get(entry);
  }

  add(frame: Frame): void {
    const [tick, before] = [this.lastTick + 1, this.bytes];
    this.times.push(frame.time);
    if (frame.is_key) this.keyTicks.push(tick);
    for (const tree of frame.trees as TreePicture[])
      if (!isSame(this.trees.get(tree.id), tree)) this.trees.set(tree.id, tree);
    if (frame.scenery) this.push(this.scenery, frame.scenery as Scenery, frame.is_key);
    this.admit(frame.facts);
    for (const [who, fact] of frame.facts) {
      const actor = this.actor(who);
      if (actor) for (const name in fact) this.addFact(actor, name, fact[name], frame.is_key);
    }
    for (const { who, position, heading } of frame.moves)
      this.actor(who)?.poses.push(tick, position, heading);
    for (const entry of frame.entries) this.addEvent(entry);
    this.bytes += TICK_BYTES + MOVE_BYTES * frame.moves.length;
    this.weights.push(this.bytes - before);
    if (this.bytes > this.maxBytes) this.dropOldest();
  }

  private logOf(actor: Actor): MindLog {
    const log = this.minds.get(actor) ?? new MindLog();
    this.minds.set(actor, log);
    return log;
  }

  /** Adds the actors that are new. The second of a name is `name#2`, as in `foeman view`. */
  private admit(facts: Frame["facts"]): void {
    const teams = [];
    for (const [who, fact] of facts) {
      const identity = fact.identity as (Identity & { name: string }) | undefined;
      if (!identity) continue;
      teams.push(identity.team);
      if (this.actor(who)) continue;
      const uses = (this.nameCounts.get(identity.name) ?? 0) + 1;
      this.nameCounts.set(identity.name, uses);
      this.addActor(new Actor(who, uses === 1 ? identity.name : `${identity.name}#${uses}`));
    }
    this.addTeams(teams);
  }

  /** A key frame says again what has not changed. */
  private push<Value>(track: Track<Value>, value: Value, isKey: boolean): void {
    if (isKey && isSame(track.values.at(-1), value)) return;
    track.push(this.lastTick, value);
    this.bytes += weigh(value);
  }

  private addFact(actor: Actor, name: string, value: unknown, isKey: boolean): void {
    if (name === "stance") this.addState((value as Stance).state);
    const bodily = BODY_FACTS.find((known) => known === name);
    if (bodily) return this.push<unknown>(actor[bodily], value, isKey);
    this.logOf(actor).add(this.lastTick, name, value);
    this.bytes += RECORD_BYTES + weigh(value);
  }

  private addEvent({ who, name, text, detail: given }: Frame["entries"][number]): void {
    const { query, level, ...detail } = (given ?? {}) as FrameDetail;
    if (level) return level.forEach(([part, plan]) => this.addPatch(part, plan));
    const kept: Detail = query ? { ...detail, query: [0, 0] } : detail;
    const entry = this.addEntry(this.lastTick, who, name, text, given ? kept : null);
    if (query) this.queries.set(entry, query);
    this.bytes += RECORD_BYTES + weigh(text) + weigh(given);
  }

  private addPatch(part: Part, plan: Plan | null): void {
    const [name, json] = [JSON.stringify(part), JSON.stringify(plan)];
    if (this.levelParts.get(name) === json) return;
    this.levelParts.set(name, json);
    this.level.add([this.lastTick, part, plan]);
    this.bytes += weigh(plan);
  }

  /** The first tick to keep. It is a key frame if one is near, since that says everything. */
  private findCut(): number {
    let [count, freed] = [0, 0];
    while (freed < this.bytes * DROPPED_SHARE) freed += this.weights[count++] ?? Infinity;
    const least = Math.min(this.firstTick + count, this.lastTick);
    return this.keyTicks.find((tick) => tick >= least && tick <= least + count) ?? least;
  }

  private dropOldest(): void {
    const cut = this.findCut();
    this.times = this.times.slice(cut - this.firstTick);
    this.weights = this.weights.slice(cut - this.firstTick);
    this.bytes = this.weights.reduce((sum, weight) => sum + weight, 0);
    this.firstTick = cut;
    this.keyTicks = this.keyTicks.filter((tick) => tick > cut);
    this.entries = this.entries.filter(({ tick }) => tick >= cut);
    for (const actor of this.actors) if (actor.endTick <= cut) this.forget(actor);
    this.actors = this.actors.filter(({ endTick }) => endTick > cut);
    const tracks = [this.noises, this.influence, this.scenery, this.level];
    for (const kept of [...tracks, ...this.actors, ...this.minds.values()]) kept.dropBefore(cut);
  }

  private forget(actor: Actor): void {
    this.byNumber.delete(actor.who);
    this.minds.delete(actor);
  }
}
