/** Copy, cut and paste, through the system's clipboard. */

import { parseFile } from "../yaml";
import { copy, paste, placeNear } from "./clipboard";
import type { Desk } from "./desk";
import { remove, type Place } from "./edits";
import { removeRow } from "./layers";
import type { Part } from "./model";

export function removePart({ tree, apply }: Desk, { node, row }: Part, verb = "Delete"): void {
  apply(`${verb} ${row?.name ?? node.kind}`, () =>
    row ? removeRow(tree, node, row) : remove(tree, node),
  );
}

/** Where the text goes. A browser gives one of these only with a copy or paste of its own. */
export type Board = Pick<DataTransfer, "getData" | "setData"> | undefined;

function systemClipboard(): Clipboard {
  // A browser offers it only to a page on this machine, or a secure one.
  if (!window.isSecureContext) throw new Error("At this address, copy and paste by the keys.");
  return navigator.clipboard;
}

export async function copyPart(desk: Desk, part: Part, board: Board): Promise<void> {
  const text = copy(desk.tree, part);
  if (board) board.setData("text/plain", text);
  else await systemClipboard().writeText(text);
}

export async function cutPart(desk: Desk, part: Part, board: Board): Promise<void> {
  await copyPart(desk, part, board);
  removePart(desk, part, "Cut");
}

export async function pasteAt(desk: Desk, place: Place, board: Board): Promise<void> {
  const text = board ? board.getData("text/plain") : await systemClipboard().readText();
  desk.apply("Paste", () => paste(desk.tree, place, text));
  if (parseFile(desk.tree.text).isJson && !text.includes('"'))
    desk.workspace.notify('In JSON, a parameter of any type names a key as "$key". Check those.');
}

export const pasteNear = (desk: Desk, { node }: Part, board: Board) =>
  pasteAt(desk, placeNear(node), board);
