/** Where a dragged card would land, and the mark that shows it. */

import type { Rect, XYPosition } from "@xyflow/react";
import { canMove, takesChildren, type Place } from "./edits";
import { ROW_GAP, type Box, type Layout } from "./layout";
import { isEmpty, type TreeNode } from "./model";

export interface Drop {
  place: Place;
  /** A card to outline, or with no height a line between cards. */
  mark: Rect;
}

/** How far from a card a drop still counts. */
const REACH = 48;

const distance = ({ x, y }: XYPosition, box: Box) =>
  Math.hypot(
    Math.max(box.x - x, 0, x - box.x - box.width),
    Math.max(box.y - y, 0, y - box.y - box.height),
  );

function sideOf({ y }: XYPosition, box: Box): Place["side"] {
  const { node } = box;
  const share = (y - box.y) / box.height;
  const isMiddle = Math.abs(share - 0.5) < 0.28 || !node.parent;
  if (isEmpty(node) || (takesChildren(node) && isMiddle)) return "inside";
  return share < 0.5 ? "before" : "after";
}

export function dropAt(layout: Layout, dragged: TreeNode, point: XYPosition): Drop | undefined {
  const box = [...layout.boxes.values()].reduce((best, box) =>
    distance(point, box) < distance(point, best) ? box : best,
  );
  const place = { node: box.node, side: sideOf(point, box) };
  if (distance(point, box) > REACH || !canMove(dragged, place)) return;
  if (place.side === "inside") return { place, mark: box };
  const y = place.side === "before" ? box.y - ROW_GAP / 2 : box.y + box.height + ROW_GAP / 2;
  return { place, mark: { x: box.x, y, width: box.width, height: 0 } };
}
