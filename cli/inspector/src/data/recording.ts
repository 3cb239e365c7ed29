import { type Glyph, stateGlyph, teamGlyph } from "../palette";
import type { Actor, Entry } from "./actor";
import type { Detail, LayerPicture, Plan, QueryPicture, Scenery, TreePicture, Who } from "./format";
import { ChangingLevel } from "./level";
import type { Mind } from "./mind";
import { lastUpTo, Track, trackIn } from "./track";

/** What happened in a run, whether it was read from the page or is still coming in. */
export abstract class Recording {
  /** It becomes another list when actors are taken out. */
  actors: Actor[] = [];
  /** It becomes another list when events are taken out. */
  entries: Entry[] = [];
  readonly entryNames = new Set<string>();
  readonly noises = new Track<Entry>();
  readonly influence = new Track<LayerPicture[]>();
  /** The names of the influence maps, in the order in which they first hold anything. */
  readonly layerNames = new Set<string>();
  readonly trees = new Map<number, TreePicture>();
  readonly teams = new Map<number | null, Glyph>();
  readonly states = new Map<string, Glyph>();
  readonly scenery = new Track<Scenery>();
  readonly level: ChangingLevel;
  /** Ticks keep their numbers when older ones are dropped. */
  firstTick = 0;
  /** Of each tick from the first. */
  protected times: number[] = [];
  /** Of the ticks before the first, if they are known. */
  protected earlierTimes: number[] = [];
  protected readonly byNumber = new Map<Who, Actor>();

  protected constructor(
    readonly title: string,
    plan: Plan,
  ) {
    this.level = new ChangingLevel(plan);
  }

  /** Nothing while it is being unpacked. */
  abstract mindOf(actor: Actor): Mind | undefined;

  /** Nothing while it is being unpacked. */
  abstract queryOf(entry: Entry): QueryPicture | undefined;

  get lastTick(): number {
    return this.firstTick + this.times.length - 1;
  }

  protected addActor(actor: Actor): void {
    this.actors.push(actor);
    this.byNumber.set(actor.who, actor);
  }

  protected addTeams(teams: (number | null)[]): void {
    for (const team of [...new Set(teams)].sort((a, b) => (a ?? 256) - (b ?? 256)))
      if (!this.teams.has(team)) this.teams.set(team, teamGlyph(this.teams.size));
  }

  protected addState(state: string | null): void {
    if (state !== null && !this.states.has(state))
      this.states.set(state, stateGlyph(this.states.size));
  }

  protected addEntry(
    tick: number,
    who: Who | null,
    name: string,
    text: string,
    detail: Detail | null,
  ): Entry {
    const entry = { tick, actor: this.actor(who), name, text, detail };
    if (detail?.influence) {
      for (const layer of detail.influence) this.layerNames.add(layer.name);
      this.influence.push(tick, detail.influence);
      return entry;
    }
    if (tick >= this.firstTick) {
      this.entries.push(entry);
      this.entryNames.add(name);
    }
    if (entry.actor) trackIn(entry.actor.entries, name).push(tick, entry);
    if (detail?.noise) this.noises.push(tick, entry);
    return entry;
  }

  actor(who: Who | null | undefined): Actor | undefined {
    return this.byNumber.get(who ?? -1);
  }

  named(name: string | null | undefined): Actor | undefined {
    return this.actors.find((actor) => actor.name === name);
  }

  /** Whom to show when nobody was asked for. */
  firstAgent(): Actor | undefined {
    const isWatched = ({ identity }: Actor) => identity.values.some(({ is_watched }) => is_watched);
    return this.actors.find(isWatched) ?? this.actors[0];
  }

  nameOf(who: Who): string {
    return this.actor(who)?.name ?? "somebody";
  }

  /** In microseconds. */
  timeOf(tick: number): number {
    return this.times[Math.min(Math.max(tick - this.firstTick, 0), this.times.length - 1)] ?? 0;
  }

  /** As `timeOf`, but a tick before the first has its own time, or none if that is not known. */
  trueTimeOf(tick: number): number | undefined {
    return tick < this.firstTick ? this.earlierTimes[tick] : this.timeOf(tick);
  }

  /** The last tick at or before a time, or one less than the first. */
  tickAt(micros: number): number {
    return this.firstTick + lastUpTo(this.times, micros);
  }
}
