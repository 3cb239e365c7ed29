import type {
  Branch,
  Cause,
  Cooldown,
  Decision,
  KeyValue,
  Known,
  NodeEnding,
  Point,
  QueryLimits,
  Threat,
} from "./format";
import { Track, trackIn } from "./track";

export type MindPiece = Record<string, unknown[] | undefined> & { keys: Record<string, unknown[]> };

/** The facts of which each simply replaces the last. */
const PLAIN_FACTS = [
  "branch",
  "knows",
  "threat",
  "cooldowns",
  "decision",
  "tree_cooldowns",
  "query_limits",
] as const;

/** Key frames say again what has not changed. */
function pushChange<Value>(track: Track<Value>, tick: number, value: Value): void {
  if (JSON.stringify(track.values.at(-1)) !== JSON.stringify(value)) track.push(tick, value);
}

export interface Ending {
  ending: NodeEnding;
  /** Whether its first child had just failed. */
  isHandedUp: boolean;
}

type CauseChanges = [node: number, Cause | null][];

/** One agent's private state over the whole recording. It is unpacked when the agent is chosen. */
export class Mind {
  readonly branch: Track<Branch>;
  readonly knows: Track<Known[]>;
  readonly threat: Track<Threat>;
  readonly cooldowns: Track<Cooldown[]>;
  readonly decision: Track<Decision>;
  readonly tree_cooldowns: Track<Cooldown[]>;
  readonly query_limits: Track<QueryLimits>;
  readonly keys: Map<string, Track<KeyValue>>;
  private readonly endings = new Map<string, Track<Ending>>();
  private readonly causes = new Map<number, Track<Cause | null>>();

  constructor(piece: MindPiece = { keys: {} } as MindPiece) {
    this.branch = new Track(piece.branch);
    this.knows = new Track(piece.knows);
    this.threat = new Track(piece.threat);
    this.cooldowns = new Track(piece.cooldowns);
    this.decision = new Track(piece.decision);
    this.tree_cooldowns = new Track(piece.tree_cooldowns);
    this.query_limits = new Track(piece.query_limits);
    const causes = new Track<CauseChanges>(piece.causes);
    causes.ticks.forEach((tick, at) => this.addCauses(tick, causes.values[at] ?? []));
    this.keys = new Map(Object.entries(piece.keys).map(([name, flat]) => [name, new Track(flat)]));
    const ended = new Track<[number, NodeEnding][]>(piece.endings);
    ended.ticks.forEach((tick, at) => this.addEndings(tick, ended.values[at] ?? []));
  }

  /** Takes one fact of a live frame. Those of other kinds, and repeats, are left out. */
  add(tick: number, name: string, value: unknown): void {
    if (name === "endings") return this.addEndings(tick, value as [number, NodeEnding][]);
    if (name === "causes") return this.addCauses(tick, value as CauseChanges);
    if (name === "key") {
      const key = value as { name: string; text: string; position: Point | null };
      return pushChange(trackIn(this.keys, key.name), tick, [key.text, key.position]);
    }
    const plain = PLAIN_FACTS.find((known) => known === name);
    if (plain) pushChange<unknown>(this[plain], tick, value);
  }

  private addEndings(tick: number, endings: [number, NodeEnding][]): void {
    const tree = this.branch.at(tick)?.tree;
    let failed: number | undefined;
    for (const [node, ending] of endings) {
      trackIn(this.endings, `${tree}/${node}`).push(tick, {
        ending,
        isHandedUp: failed === node + 1,
      });
      failed = ending === "failed" || ending === "refused" ? node : undefined;
    }
  }

  private addCauses(tick: number, changes: CauseChanges): void {
    for (const [node, cause] of changes) pushChange(trackIn(this.causes, node), tick, cause);
  }

  lastEnding(tree: number, node: number, tick: number): (Ending & { tick: number }) | undefined {
    const track = this.endings.get(`${tree}/${node}`);
    const at = track?.indexAt(tick) ?? -1;
    const ending = track?.values[at];
    return ending && { ...ending, tick: track?.ticks[at] ?? 0 };
  }

  /** A node that has none, and is not running, has its parent's. */
  ownCause(node: number, tick: number): Cause | undefined {
    return this.causes.get(node)?.at(tick) ?? undefined;
  }
}
