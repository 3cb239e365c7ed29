// A branch is a node together with the decorators that were written on it, and runs when that node
// does. `src/record/why/branches.rs` reads a tree in the same way.
import type { Cause, TreePicture } from "../../data/format";
import type { Mind } from "../../data/mind";

/** The nodes from its outermost decorator to the node itself. */
export interface TreeBranch {
  first: number;
  main: number;
  title: string;
}

export class Branches {
  readonly all: TreeBranch[] = [];
  /** By node. */
  readonly around: TreeBranch[] = [];
  private readonly parents: (number | undefined)[];

  constructor(readonly tree: TreePicture) {
    const latestOfDepth: number[] = [];
    this.parents = tree.nodes.map(({ depth, is_inline, label }, node) => {
      const parent = tree.nodes[node - 1]?.is_inline ? node - 1 : latestOfDepth[depth - 1];
      latestOfDepth[depth] = node;
      if (!is_inline) this.addBranch(node, label);
      return parent;
    });
  }

  private addBranch(main: number, label: string): void {
    const first = this.around.length;
    const outermost = this.tree.nodes[first];
    const edge = (first < main && /^.*? → /.exec(outermost?.label ?? "")?.[0]) || "";
    const branch = { first, main, title: outermost?.name ?? edge + label };
    this.all.push(branch);
    while (this.around.length <= main) this.around.push(branch);
  }

  /** Nothing while it runs, or if the recording does not say. */
  cause({ main }: TreeBranch, mind: Mind, tick: number): Cause | undefined {
    const running = mind.branch.at(tick)?.running ?? [];
    for (
      let node: number | undefined = main;
      node !== undefined && !running.includes(node);
      node = this.parents[node]
    ) {
      const cause = mind.ownCause(node, tick);
      if (cause) return cause;
    }
    return undefined;
  }

  /** The branches beside those that run, but for steps that are done or still to come. */
  passedOver(mind: Mind, tick: number): [TreeBranch, Cause][] {
    const running = mind.branch.at(tick)?.running ?? [];
    return this.all.flatMap((branch): [TreeBranch, Cause][] => {
      const parent = this.parents[branch.first];
      const isBeside =
        parent === undefined || parent === this.all[0]?.main || running.includes(parent);
      const cause = isBeside ? this.cause(branch, mind, tick) : undefined;
      return cause && cause.kind !== "finished" && cause.kind !== "later" ? [[branch, cause]] : [];
    });
  }
}
