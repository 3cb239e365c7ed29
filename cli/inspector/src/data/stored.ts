import { Actor, type BodyPiece, type Entry } from "./actor";
import type { Detail, Patch, Plan, QueryPicture, Scenery, TreePicture, Who } from "./format";
import { Mind, type MindPiece } from "./mind";
import { Shelf, unpack } from "./pieces";
import { Recording } from "./recording";

interface Index {
  title: string;
  warning: string | null;
  times: number[];
  first_tick: number;
  cast: [Who, string][];
  trees: TreePicture[];
  scenery: [tick: number, Scenery][];
  patches: Patch[];
  event_batches: number;
}

type StoredEntry = [number, Who | null, string, string, Detail | null];

/** The recording that `foeman view` has put into the page. */
export class StoredRecording extends Recording {
  readonly warning: string | null;
  /** Called when a mind or a query has been unpacked. */
  onUnpacked: (() => void) | undefined;
  private readonly minds = new Shelf(
    async (name) => new Mind(await unpack<MindPiece>(name)),
    () => this.onUnpacked?.(),
  );
  private readonly queries = new Shelf(unpack<QueryPicture[]>, () => this.onUnpacked?.());

  private constructor(index: Index, plan: Plan, actors: Actor[]) {
    super(index.title, plan);
    [this.warning, this.firstTick] = [index.warning, index.first_tick];
    this.earlierTimes = index.times.slice(0, this.firstTick);
    this.times = index.times.slice(this.firstTick);
    for (const [tick, scenery] of index.scenery) this.scenery.push(tick, scenery);
    for (const patch of index.patches) this.level.add(patch);
    for (const tree of index.trees) this.trees.set(tree.id, tree);
    for (const actor of actors) this.addActor(actor);
    this.addTeams(actors.flatMap((actor) => actor.identity.values.map(({ team }) => team)));
    for (const { state } of actors.flatMap((actor) => actor.stance.values)) this.addState(state);
  }

  static async open(): Promise<StoredRecording> {
    const [index, plan] = await Promise.all([unpack<Index>("recording"), unpack<Plan>("plan")]);
    const actors = index.cast.map(
      async ([who, name]) => new Actor(who, name, await unpack<BodyPiece>(`body-${who}`)),
    );
    const recording = new StoredRecording(index, plan, await Promise.all(actors));
    for (let batch = 0; batch < index.event_batches; batch++) {
      for (const stored of await unpack<StoredEntry[]>(`events-${batch}`))
        recording.addEntry(...stored);
    }
    return recording;
  }

  mindOf(actor: Actor): Mind | undefined {
    return this.minds.get(`mind-${actor.who}`);
  }

  queryOf({ detail }: Entry): QueryPicture | undefined {
    return detail?.query && this.queries.get(`queries-${detail.query[0]}`)?.[detail.query[1]];
  }
}
