import type { Branch, Cooldown, Decision, KeyValue, Known, NodeEnding, Threat } from "./format";
import { Track, trackIn } from "./track";

export type MindPiece = Record<string, unknown[] | undefined> & { keys: Record<string, unknown[]> };

/** One agent's private state over the whole recording. It is unpacked when the agent is chosen. */
export class Mind {
  readonly branch: Track<Branch>;
  readonly knows: Track<Known[]>;
  readonly threat: Track<Threat>;
  readonly cooldowns: Track<Cooldown[]>;
  readonly decision: Track<Decision>;
  readonly keys: Map<string, Track<KeyValue>>;
  private readonly endings = new Map<string, Track<NodeEnding>>();

  constructor(piece: MindPiece) {
    this.branch = new Track(piece.branch);
    this.knows = new Track(piece.knows);
    this.threat = new Track(piece.threat);
    this.cooldowns = new Track(piece.cooldowns);
    this.decision = new Track(piece.decision);
    this.keys = new Map(Object.entries(piece.keys).map(([name, flat]) => [name, new Track(flat)]));
    const ended = new Track<[number, NodeEnding][]>(piece.endings);
    ended.ticks.forEach((tick, at) => {
      const tree = this.branch.at(tick)?.tree;
      for (const [node, ending] of ended.values[at] ?? [])
        trackIn(this.endings, `${tree}/${node}`).push(tick, ending);
    });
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
