/** Tells which node of a new text is which of the old, so that folds stay where they were. */

import type { Tree, TreeNode } from "./model";

let lastId = 0;

/** A number for each node, which is the same for branches that read the same. */
function signatures(trees: Tree[]): Map<TreeNode, number> {
  const numbers = new Map<string, number>();
  const signed = new Map<TreeNode, number>();
  for (const node of trees.flatMap(({ nodes }) => nodes.toReversed())) {
    const rows = node.rows.map(({ name, summary }) => name + summary);
    const below = node.children.map((child) => signed.get(child));
    const words = [node.kind, node.name, node.subtree, node.summary, rows, below].join("\n");
    if (!numbers.has(words)) numbers.set(words, numbers.size);
    signed.set(node, numbers.get(words) ?? 0);
  }
  return signed;
}

/** Gives the nodes of `tree` their ids. */
export function identify(tree: Tree, old: Tree | undefined): Tree {
  const signed = signatures(old ? [old, tree] : []);
  const free = new Set(old?.nodes);
  const twins = new Map<TreeNode, TreeNode>();
  const pair = (node: TreeNode, twin: TreeNode | undefined) => {
    if (twin && free.delete(twin)) twins.set(node, twin);
  };

  // A branch that is the only one of its wording, before and after, is itself wherever it went.
  const [before, after] = [old?.nodes ?? [], tree.nodes].map((nodes) => {
    const only = new Map<number | undefined, TreeNode | undefined>();
    for (const node of nodes)
      only.set(signed.get(node), only.has(signed.get(node)) ? undefined : node);
    return only;
  });
  for (const [signature, node] of after ?? []) if (node) pair(node, before?.get(signature));

  // The rest go by their order under their parent: first the same wording, then the same kind.
  if (!twins.has(tree.root)) pair(tree.root, old?.root);
  for (const node of tree.nodes) {
    const candidates = twins.get(node)?.children ?? [];
    for (const trait of [(one: TreeNode) => signed.get(one), (one: TreeNode) => one.kind])
      for (const child of node.children.filter((one) => !twins.has(one)))
        pair(
          child,
          candidates.find((one) => free.has(one) && trait(one) === trait(child)),
        );
    node.id = twins.get(node)?.id ?? `node-${++lastId}`;
  }
  return tree;
}
