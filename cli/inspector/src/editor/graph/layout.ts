/** Lays a tree out from left to right, with children in the order of the text. */

import type { TreeNode } from "./model";
import { sizeOf, type Size } from "./size";

export interface Box extends Size {
  node: TreeNode;
  x: number;
  y: number;
  isFolded: boolean;
}

export interface Layout {
  /** The cards that are not folded away, in the order of the text. */
  boxes: Map<TreeNode, Box>;
  width: number;
  height: number;
}

const COLUMN_GAP = 32;
export const ROW_GAP = 8;
const BRANCH_GAP = 16;
/** A parent is centred on its children, but stays in sight of the first. */
const MOST_DROP = 120;

export function layOut(root: TreeNode, isFolded: (node: TreeNode) => boolean): Layout {
  const boxes = new Map<TreeNode, Box>();
  const boxOf = (node: TreeNode): Box => ({
    node,
    x: 0,
    y: 0,
    ...sizeOf(node),
    isFolded: node.children.length > 0 && isFolded(node),
  });

  /** Each branch has a band of its own, from `top` down to what this returns. */
  function place(box: Box, x: number, top: number): number {
    boxes.set(box.node, box);
    [box.x, box.y] = [x, top];
    const children = box.isFolded ? [] : box.node.children.map(boxOf);
    const [first, last] = [children[0], children.at(-1)];
    if (!first || !last) return top + box.height;
    const width = Math.max(...children.map((child) => child.width));
    let bottom = top + (children.length === 1 ? Math.max(box.port - first.port, 0) : 0);
    let wasBranch: boolean | undefined;
    for (const child of children) {
      const isBranch = child.node.children.length > 0 && !child.isFolded;
      if (wasBranch !== undefined) bottom += wasBranch || isBranch ? BRANCH_GAP : ROW_GAP;
      child.width = width;
      bottom = place(child, x + box.width + COLUMN_GAP, bottom);
      wasBranch = isBranch;
    }
    const [high, low] = [first.y + first.port, last.y + last.port];
    box.y = Math.max(top, Math.round(Math.min((high + low) / 2, high + MOST_DROP)) - box.port);
    return Math.max(bottom, box.y + box.height);
  }

  const height = place(boxOf(root), 0, 0);
  const width = [...boxes.values()].reduce((most, box) => Math.max(most, box.x + box.width), 0);
  return { boxes, width, height };
}

/** The line from a parent to a child, as SVG path data. */
export function wire(parent: Box, child: Box): string {
  const [from, to] = [parent.y + parent.port, child.y + child.port];
  const trunk = child.x - 12;
  const radius = Math.min(6, Math.abs(to - from));
  const bend = Math.sign(to - from) * radius;
  const start = `M${parent.x + parent.width} ${from}H${trunk}`;
  return `${start}V${to - bend}q0 ${bend} ${radius} ${bend}H${child.x}`;
}
