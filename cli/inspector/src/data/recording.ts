import { type Glyph, stateGlyph, teamGlyph } from "../palette";
import { Actor, type BodyPiece, type Entry } from "./actor";
import type { Detail, LayerPicture, Patch, Scenery, TreePicture, Who } from "./format";
import { unpack } from "./pieces";
import { lastUpTo, Track, trackIn } from "./track";

interface Index {
  title: string;
  warning: string | null;
  times: number[];
  cast: [Who, string][];
  trees: TreePicture[];
  scenery: [tick: number, Scenery][];
  patches: Patch[];
  event_batches: number;
}

type StoredEntry = [number, Who | null, string, string, Detail | null];

export class Recording {
  readonly entries: Entry[] = [];
  readonly noises = new Track<Entry>();
  readonly influence = new Track<LayerPicture[]>();
  /** The names of the influence maps, in the order in which they first hold anything. */
  readonly layerNames = new Set<string>();
  readonly trees: Map<number, TreePicture>;
  readonly teams = new Map<number | null, Glyph>();
  readonly states = new Map<string, Glyph>();
  readonly scenery: Track<Scenery>;
  readonly lastTick: number;
  private readonly byNumber: Map<Who, Actor>;

  private constructor(
    readonly index: Index,
    readonly actors: Actor[],
  ) {
    this.lastTick = index.times.length - 1;
    this.scenery = new Track(index.scenery.flat());
    this.trees = new Map(index.trees.map((tree) => [tree.id, tree]));
    this.byNumber = new Map(actors.map((actor) => [actor.who, actor]));
    const teams = new Set(actors.flatMap((actor) => actor.identity.values.map(({ team }) => team)));
    for (const team of [...teams].sort((a, b) => (a ?? 256) - (b ?? 256)))
      this.teams.set(team, teamGlyph(this.teams.size));
    for (const { state } of actors.flatMap((actor) => actor.stance.values)) {
      if (state !== null && !this.states.has(state))
        this.states.set(state, stateGlyph(this.states.size));
    }
  }

  static async open(): Promise<Recording> {
    const index = await unpack<Index>("recording");
    const actors = index.cast.map(
      async ([who, name]) => new Actor(who, name, await unpack<BodyPiece>(`body-${who}`)),
    );
    const recording = new Recording(index, await Promise.all(actors));
    for (let batch = 0; batch < index.event_batches; batch++) {
      for (const stored of await unpack<StoredEntry[]>(`events-${batch}`)) recording.add(stored);
    }
    return recording;
  }

  private add([tick, who, name, text, detail]: StoredEntry): void {
    if (detail?.influence) {
      for (const layer of detail.influence) this.layerNames.add(layer.name);
      return this.influence.push(tick, detail.influence);
    }
    const entry = { tick, actor: this.actor(who), name, text, detail };
    this.entries.push(entry);
    if (entry.actor) trackIn(entry.actor.entries, name).push(tick, entry);
    if (detail?.noise) this.noises.push(tick, entry);
  }

  actor(who: Who | null | undefined): Actor | undefined {
    return this.byNumber.get(who ?? -1);
  }

  nameOf(who: Who): string {
    return this.actor(who)?.name ?? "somebody";
  }

  /** In microseconds. */
  timeOf(tick: number): number {
    return this.index.times[Math.min(Math.max(tick, 0), this.lastTick)] ?? 0;
  }

  /** The last tick at or before a time, or -1. */
  tickAt(micros: number): number {
    return lastUpTo(this.index.times, micros);
  }
}
