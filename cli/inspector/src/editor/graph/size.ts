/** How large a card is. It is worked out from the text, so that no card has to be drawn first. */

import { isEmpty, titleOf, type TreeNode } from "./model";

export interface Size {
  width: number;
  height: number;
  /** How far below its top the line from its parent meets it. */
  port: number;
  /** How many lines each row takes. */
  rowLines: number[];
  /** How many lines the detail takes below the title. With none it stands beside it. */
  detailLines: number;
}

/** `card.css` has the same heights and fonts. */
const [ROW, HEAD, LINE] = [19, 28, 14];
const TITLE_FONT = "600 12.5px system-ui, sans-serif";
const SMALL_FONT = "11px system-ui, sans-serif";
/** The icon and the padding beside a row's text, and beside a title or a detail. */
const [ROW_MARGIN, HEAD_MARGIN] = [33, 36];
const [NARROWEST, WIDEST] = [92, 208];
const MOST_LINES = 3;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | null = null;

function widthOf(text: string, font = SMALL_FONT): number {
  let width = widths.get(font + text);
  if (width === undefined) {
    ruler ??= document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = font;
    width = ruler?.measureText(text).width ?? 0;
    widths.set(font + text, width);
  }
  return width;
}

/** Keeps a short value on the line of its name. */
export const glued = (text: string) => text.replace(/: (?=\S{1,8}( |$))/g, ":\u00a0");

function linesOf(text: string, room: number): number {
  let [lines, used] = [1, 0];
  for (const word of glued(text).split(" ")) {
    if (used > 0 && used + widthOf(word) > room) [lines, used] = [lines + 1, 0];
    for (used += widthOf(word); used > room; used -= room) lines++;
    used += widthOf(" ");
  }
  return Math.min(lines, MOST_LINES);
}

export const socketText = ({ slot, label }: TreeNode) =>
  slot.form === "map" ? "Add a case" : label ? `Add ${label}` : "Add a node";

/** What stands after the title. The kind is there if the title is something else. */
export function detailOf(node: TreeNode): string {
  const what = [node.kind, node.subtree].filter((word) => word && word !== titleOf(node));
  return [...what, node.summary].filter(Boolean).join(" ");
}

export function sizeOf(node: TreeNode): Size {
  const heading = isEmpty(node) ? socketText(node) : titleOf(node) || "no kind";
  const title = widthOf(heading, TITLE_FONT) + HEAD_MARGIN + (node.subtree ? 30 : 10);
  const detail = detailOf(node);
  const isBeside = !detail || title + widthOf(detail) <= WIDEST;
  const rows = node.rows.map(({ name, summary }) => `${name} ${summary}`);
  const label = isEmpty(node) ? "" : node.label;
  const wanted = Math.max(
    isBeside ? title + widthOf(detail) : Math.max(title, widthOf(detail) + HEAD_MARGIN + 2),
    ...[label, ...rows].map((row) => widthOf(row) + ROW_MARGIN + 4),
  );
  const rowLines = rows.map((row) => linesOf(row, WIDEST - ROW_MARGIN));
  const detailLines = isBeside ? 0 : linesOf(detail, WIDEST - HEAD_MARGIN);
  let [above, below] = [label ? ROW : 0, detailLines * LINE];
  for (const [at, lines] of rowLines.entries())
    if (node.rows[at]?.sort === "service") below += ROW + (lines - 1) * LINE;
    else above += ROW + (lines - 1) * LINE;
  return {
    width: Math.ceil(Math.min(Math.max(wanted, NARROWEST), WIDEST)),
    height: above + HEAD + below,
    port: above + HEAD / 2,
    rowLines,
    detailLines,
  };
}
