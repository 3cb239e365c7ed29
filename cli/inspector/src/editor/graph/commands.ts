/** Every command, once. The keys, the toolbar, the menu and the help all come from this list. */

import { duplicate, placeNear } from "./clipboard";
import type { Desk } from "./desk";
import { holdsList, move, nudge, takesChildren } from "./edits";
import type { IconName } from "./icons";
import { nudgeRow, toggleDisabled } from "./layers";
import { descendants, isEmpty, type Part, type TreeNode } from "./model";
import { askForCase, askForDecorator, askForKind, askForName, askForNode } from "./palette";
import { askForService, askForWrapper, askToExtract } from "./palette";
import { copyPart, cutPart, pasteAt, pasteNear, removePart, type Board } from "./transfer";
import { stepAlongCard, stepIn, stepOut, stepOver } from "./travel";

export interface Command {
  label: string;
  /** As `chordOf` names them. The first is the one that is shown. */
  keys: string[];
  icon?: IconName;
  /** A word for its button, where the toolbar has room. */
  caption?: string;
  /** The browser's own event that carries it out, in place of the keys. */
  event?: "copy" | "cut" | "paste";
  /** With nothing selected, the part is the root. */
  fits?(part: Part, desk: Desk): boolean;
  run(desk: Desk, part: Part, board?: Board): unknown;
}

const isNode = ({ node }: Part) => !isEmpty(node);
const edits =
  (test: (part: Part) => boolean = () => true) =>
  (part: Part, desk: Desk) =>
    !desk.isStale && test(part);
/** What takes something away needs a selection, and does not fall back on the root. */
const takes = (part: Part, desk: Desk) => !!desk.part && edits(isNode)(part, desk);

function compositeAbove(node: TreeNode): TreeNode | undefined {
  const siblings = node.parent?.children ?? [];
  const above = siblings[siblings.indexOf(node) - 1];
  return above && takesChildren(above) ? above : undefined;
}

export const ADDING: Command[] = [
  {
    label: "Add a node",
    keys: ["a", "Insert"],
    icon: "empty",
    caption: "Node",
    fits: edits(),
    run: (desk, { node }) => askForNode(desk, placeNear(node)),
  },
  {
    label: "Add a sibling after",
    keys: ["s"],
    icon: "sibling",
    caption: "Sibling",
    fits: edits(isNode),
    run: (desk, { node }) => askForNode(desk, { node, side: "after" }),
  },
  {
    label: "Add a sibling before",
    keys: ["Shift+s"],
    fits: edits(isNode),
    run: (desk, { node }) => askForNode(desk, { node, side: "before" }),
  },
  {
    label: "Add a decorator",
    keys: ["d"],
    icon: "decorator",
    caption: "Decorator",
    fits: edits(isNode),
    run: (desk, { node }) => askForDecorator(desk, node),
  },
  {
    label: "Add a service",
    keys: ["v"],
    icon: "service",
    caption: "Service",
    fits: edits(isNode),
    run: (desk, { node }) => askForService(desk, node),
  },
];

export const SHAPING: Command[] = [
  {
    label: "Wrap in a composite",
    keys: ["w"],
    icon: "wrap",
    fits: edits(isNode),
    run: (desk, { node }) => askForWrapper(desk, node),
  },
  {
    label: "Change the kind",
    keys: ["k"],
    fits: edits(
      ({ node }) => !isEmpty(node) && (holdsList(node.slots) || node.children.every(isEmpty)),
    ),
    run: (desk, { node }) => askForKind(desk, node),
  },
  {
    label: "Name",
    keys: ["n"],
    fits: edits(isNode),
    run: (desk, { node }) => askForName(desk, node),
  },
  {
    label: "Change the case's value",
    keys: ["c"],
    fits: edits(({ node }) => !isEmpty(node) && node.slot.form === "map"),
    run: (desk, { node }) => askForCase(desk, node),
  },
  {
    label: "Disable or enable",
    keys: ["x"],
    icon: "disable",
    fits: edits(({ node }) => node.isDisabled || (!isEmpty(node) && node.slot.form === "list")),
    run: ({ apply, tree }, { node }) =>
      apply(`${node.isDisabled ? "Enable" : "Disable"} ${node.kind}`, () =>
        toggleDisabled(tree, node),
      ),
  },
  {
    label: "Extract a subtree",
    keys: ["e"],
    icon: "subtree",
    fits: edits(isNode),
    run: (desk, { node }) => askToExtract(desk, node),
  },
];

export const COPYING: Command[] = [
  { label: "Copy", keys: ["Mod+c"], event: "copy", fits: isNode, run: copyPart },
  { label: "Cut", keys: ["Mod+x"], event: "cut", fits: takes, run: cutPart },
  { label: "Paste", keys: ["Mod+v"], event: "paste", fits: edits(), run: pasteNear },
  {
    label: "Paste after",
    keys: ["Mod+Shift+v"],
    event: "paste",
    fits: edits(),
    run: (desk, { node }, board) => pasteAt(desk, { node, side: "after" }, board),
  },
  {
    label: "Duplicate",
    keys: ["Mod+d"],
    fits: (part, desk) => takes(part, desk) && (!part.row || part.row.sort === "service"),
    run: ({ apply, tree }, part) =>
      apply(`Duplicate ${part.row?.name ?? part.node.kind}`, () => duplicate(tree, part)),
  },
  {
    label: "Delete",
    keys: ["Delete", "Backspace"],
    icon: "remove",
    fits: takes,
    run: (desk, part) => removePart(desk, part),
  },
];

const nudging = (label: string, key: string, by: 1 | -1): Command => ({
  label,
  keys: [key],
  fits: edits(({ node, row }) => !isEmpty(node) && !!(row ?? node.parent)),
  run: ({ apply, tree }, { node, row }) =>
    apply(`Move ${row?.name ?? node.kind}`, () =>
      row ? nudgeRow(tree, row, by) : nudge(tree, node, by),
    ),
});

export const MOVING: Command[] = [
  nudging("Move up", "Alt+ArrowUp", -1),
  nudging("Move down", "Alt+ArrowDown", 1),
  {
    label: "Move out of its parent",
    keys: ["Alt+ArrowLeft"],
    fits: edits(({ node }) => !isEmpty(node) && !!node.parent?.parent),
    run: ({ apply, tree }, { node }) =>
      apply(`Move ${node.kind}`, () =>
        move(tree, node, { node: node.parent ?? node, side: "after" }),
      ),
  },
  {
    label: "Move into the sibling above",
    keys: ["Alt+ArrowRight"],
    fits: edits(({ node }) => !isEmpty(node) && !!compositeAbove(node)),
    run: ({ apply, tree }, { node }) =>
      apply(`Move ${node.kind}`, () =>
        move(tree, node, { node: compositeAbove(node) ?? node, side: "inside" }),
      ),
  },
];

export const LOOKING: Command[] = [
  {
    label: "Step into the subtree",
    keys: ["Enter"],
    icon: "enter",
    fits: ({ node }) => node.subtree !== undefined,
    run: (desk, { node }) => stepIn(desk, node),
  },
  { label: "Step out", keys: ["Shift+Enter"], icon: "leave", run: stepOut },
  {
    label: "Fold or unfold",
    keys: [" "],
    fits: ({ node }) => node.children.length > 0,
    run: ({ fold, layout }, { node }) => fold([node], !layout.boxes.get(node)?.isFolded),
  },
  {
    label: "Fold or unfold all below",
    keys: ["Shift+ "],
    icon: "fold",
    fits: ({ node }) => node.children.length > 0,
    run({ fold, layout }, { node }) {
      const below = descendants(node);
      if (below.some((one) => layout.boxes.get(one)?.isFolded)) fold(below, false);
      else fold(node.children, true);
    },
  },
];

export const VIEWING: Command[] = [
  { label: "Search", keys: ["Mod+f", "/"], run: (desk) => desk.focusSearch() },
  { label: "Zoom out", keys: ["-"], icon: "less", run: (desk) => desk.zoom(0.8) },
  { label: "Zoom in", keys: ["+", "="], icon: "empty", run: (desk) => desk.zoom(1.25) },
  { label: "Fit the tree", keys: ["f"], icon: "fit", run: (desk) => desk.fit() },
  {
    label: "All commands",
    keys: ["m", "Shift+F10", "ContextMenu"],
    icon: "more",
    run: (desk) => desk.show("menu"),
  },
  { label: "Keys", keys: ["?"], icon: "keys", run: (desk) => desk.show("help") },
];

/** The first step with nothing selected goes to the root. */
const stepping = (
  label: string,
  key: string,
  step: (desk: Desk, node: TreeNode) => void,
): Command => ({
  label,
  keys: [key],
  run: (desk, { node }) => (desk.part ? step(desk, node) : desk.select(node.address)),
});

const SELECTING: Command[] = [
  stepping("The node above", "ArrowUp", (desk, node) => stepOver(desk, node, -1)),
  stepping("The node below", "ArrowDown", (desk, node) => stepOver(desk, node, 1)),
  stepping("The parent", "ArrowLeft", (desk, node) => desk.select((node.parent ?? node).address)),
  stepping("The first child", "ArrowRight", (desk, node) =>
    desk.select((node.children[0] ?? node).address),
  ),
  stepping("The line above on its card", "Shift+ArrowUp", (desk, node) =>
    stepAlongCard(desk, node, -1),
  ),
  stepping("The line below on its card", "Shift+ArrowDown", (desk, node) =>
    stepAlongCard(desk, node, 1),
  ),
  stepping("The root", "Home", (desk) => desk.select(desk.tree.root.address)),
];

export const GROUPS = {
  Select: SELECTING,
  Add: ADDING,
  Change: SHAPING,
  Move: MOVING,
  Copy: COPYING,
  View: [...LOOKING, ...VIEWING],
};
