/** Lays a tree out from left to right, with children in the order of the text. */

import { isEmpty, titleOf, type TreeNode } from "./model";

export interface Box {
  node: TreeNode;
  x: number;
  y: number;
  width: number;
  height: number;
  /** How far below its top the line from its parent meets it. */
  port: number;
  /** Whether its summary has a line of its own. */
  isTall: boolean;
  isFolded: boolean;
}

export interface Layout {
  /** The cards that are not folded away, in the order of the text. */
  boxes: Map<TreeNode, Box>;
  width: number;
  height: number;
}

/** `card.css` has the same heights and fonts. */
const [ROW, HEAD, SECOND_LINE] = [19, 28, 15];
const TITLE_FONT = "600 12.5px system-ui, sans-serif";
const SMALL_FONT = "11px system-ui, sans-serif";
const [NARROWEST, WIDEST, ONE_LINE] = [92, 264, 230];
export const COLUMN_GAP = 36;
export const ROW_GAP = 8;
const BRANCH_GAP = 16;
/** A parent is centred on its children, but stays in sight of the first. */
const MOST_DROP = 120;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | null = null;

function widthOf(text: string, font: string): number {
  let width = widths.get(font + text);
  if (width === undefined) {
    ruler ??= document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = font;
    width = ruler?.measureText(text.slice(0, 80)).width ?? 0;
    widths.set(font + text, width);
  }
  return width;
}

export const socketText = ({ slot, label }: TreeNode) =>
  slot.form === "map" ? "Add a case" : label ? `Add ${label}` : "Add a node";

/** What stands after the title. The kind is there if the title is something else. */
export function detailOf(node: TreeNode): string {
  const what = [node.kind, node.subtree].filter((word) => word && word !== titleOf(node));
  return [...what, node.summary].filter(Boolean).join(" ");
}

function sizeOf(node: TreeNode): Pick<Box, "width" | "height" | "port" | "isTall"> {
  if (isEmpty(node)) {
    const width = widthOf(socketText(node), TITLE_FONT) + 44;
    return { width, height: HEAD, port: HEAD / 2, isTall: false };
  }
  const title = widthOf(titleOf(node), TITLE_FONT) + (node.subtree ? 68 : 46);
  const detail = widthOf(detailOf(node), SMALL_FONT);
  const isTall = detail > 0 && title + detail > ONE_LINE;
  const rows = node.rows.map(({ name, summary }) => widthOf(`${name} ${summary}`, SMALL_FONT) + 46);
  const label = widthOf(node.label, SMALL_FONT) + 24;
  const widest = Math.max(
    isTall ? Math.max(title, detail + 44) : title + detail + 6,
    label,
    ...rows,
  );
  const above = node.rows.filter(({ sort }) => sort !== "service").length + (node.label ? 1 : 0);
  const below = node.rows.filter(({ sort }) => sort === "service").length;
  return {
    width: Math.ceil(Math.min(Math.max(widest, NARROWEST), WIDEST)),
    height: (above + below) * ROW + HEAD + (isTall ? SECOND_LINE : 0),
    port: above * ROW + HEAD / 2,
    isTall,
  };
}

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
  const trunk = child.x - COLUMN_GAP / 2 + 3;
  const radius = Math.min(6, Math.abs(to - from));
  const bend = Math.sign(to - from) * radius;
  const start = `M${parent.x + parent.width} ${from}H${trunk}`;
  return `${start}V${to - bend}q0 ${bend} ${radius} ${bend}H${child.x}`;
}
