import type {
  Branch,
  Cooldown,
  Decision,
  KeyValue,
  Known,
  NodeEnding,
  Point,
  Threat,
} from "./format";
import { Track, trackIn } from "./track";

export type MindPiece = Record<string, unknown[] | undefined> & { keys: Record<string, unknown[]> };

/** The facts of which each simply replaces the last. */
const PLAIN_FACTS = ["branch", "knows", "threat", "cooldowns", "decision"] as const;

/** Key frames say again what has not changed. */
function pushChange<Value>(track: Track<Value>, tick: number, value: Value): void {
  if (JSON.stringify(track.values.at(-1)) !== JSON.stringify(value)) track.push(tick, value);
}

/** One agent's private state over the whole recording. It is unpacked when the agent is chosen. */
export class Mind {
  readonly branch: Track<Branch>;
  readonly knows: Track<Known[]>;
  readonly threat: Track<Threat>;
  readonly cooldowns: Track<Cooldown[]>;
  readonly decision: Track<Decision>;
  readonly keys: Map<string, Track<KeyValue>>;
  private readonly endings = new Map<string, Track<NodeEnding>>();

  constructor(piece: MindPiece = { keys: {} } as MindPiece) {
    this.branch = new Track(piece.branch);
    this.knows = new Track(piece.knows);
    this.threat = new Track(piece.threat);
    this.cooldowns = new Track(piece.cooldowns);
    this.decision = new Track(piece.decision);
    this.keys = new Map(Object.entries(piece.keys).map(([name, flat]) => [name, new Track(flat)]));
    const ended = new Track<[number, NodeEnding][]>(piece.endings);
    ended.ticks.forEach((tick, at) => this.addEndings(tick, ended.values[at] ?? []));
  }

  /** Takes one fact of a live frame. Those of other kinds, and repeats, are left out. */
  add(tick: number, name: string, value: unknown): void {
    if (name === "endings") return this.addEndings(tick, value as [number, NodeEnding][]);
    if (name === "key") {
      const key = value as { name: string; text: string; position: Point | null };
      return pushChange(trackIn(this.keys, key.name), tick, [key.text, key.position]);
    }
    const plain = PLAIN_FACTS.find((known) => known === name);
    if (plain) pushChange<unknown>(this[plain], tick, value);
  }

  private addEndings(tick: number, endings: [number, NodeEnding][]): void {
    const tree = this.branch.at(tick)?.tree;
    for (const [node, ending] of endings)
      trackIn(this.endings, `${tree}/${node}`).push(tick, ending);
  }

  lastEnding(
    tree: number,
    node: number,
    tick: number,
  ): { ending: NodeEnding; tick: number } | undefined {
    const track = this.endings.get(`${tree}/${node}`);
    const at = track?.indexAt(tick) ?? -1;
    const ending = track?.values[at];
    return ending && { ending, tick: track?.ticks[at] ?? 0 };
  }
}
