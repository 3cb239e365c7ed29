/** Moving the selection: around a tree, into a subtree and back out. */

import type { Address, ProjectDocument, Workspace } from "../workspace";
import type { Desk } from "./desk";
import { isSameDocument } from "./library";
import { ancestors, descendants, readBranch, titleOf, type TreeNode } from "./model";

/** The sibling above (-1) or below (1). Past the last, it is the nearest card that is no deeper. */
export function stepOver({ layout, select }: Desk, node: TreeNode, by: 1 | -1): void {
  const shown = [...layout.boxes.keys()];
  const above = ancestors(node);
  const at = shown.indexOf(node);
  const next = (by > 0 ? shown.slice(at + 1) : shown.slice(0, at).reverse()).find((one) => {
    const depth = ancestors(one).length;
    const isLeaf = !one.children.some((child) => layout.boxes.has(child));
    return depth === above.length || (depth < above.length && isLeaf);
  });
  if (next) select(next.address);
}

/** Through the lines of the selected card, from top to bottom. */
export function stepAlongCard({ part, select }: Desk, node: TreeNode, by: 1 | -1): void {
  const services = node.rows.filter(({ sort }) => sort === "service");
  const lines = [...node.rows.filter((row) => !services.includes(row)), node, ...services];
  const next = lines[lines.indexOf(part?.row ?? node) + by];
  if (next) select(next.address);
}

/** A subtree node that was stepped into. */
export interface Call {
  from: ProjectDocument;
  address: Address;
  into: ProjectDocument;
}

/** Each tree has a panel of its own, so what spans trees is kept here. */
let calls: Call[] = [];
let isArriving = false;

/** Whether the user came by a step, so that the new panel should have the focus. */
export function takeArrival(): boolean {
  const was = isArriving;
  isArriving = false;
  return was;
}

/** The steps that led to a tree, outermost first. */
export const callsTo = (tree: ProjectDocument): Call[] =>
  calls.slice(0, calls.findLastIndex(({ into }) => isSameDocument(into, tree)) + 1);

function goTo(workspace: Workspace, { path }: ProjectDocument, address: Address): void {
  isArriving = true;
  workspace.select({ path, address, by: "graph" });
}

export const goBack = (workspace: Workspace, { from, address }: Call) =>
  goTo(workspace, from, address);

export function stepIn({ workspace, document }: Desk, node: TreeNode): void {
  const into = workspace.find("tree", node.subtree ?? "", document.path);
  if (!into) throw new Error(`There is no tree \`${node.subtree}\`.`);
  calls = [...callsTo(document), { from: document, address: node.address, into }];
  goTo(workspace, into, [into.index, "root"]);
}

/** Back to where the user stepped in, or else to a node that runs this tree. */
export function stepOut({ workspace, document, tree, ask }: Desk): void {
  const last = callsTo(document).at(-1);
  if (last) return goBack(workspace, last);
  const { documents, texts } = workspace.getState();
  const callers = documents
    .filter(({ kind, path }) => kind === "tree" && texts.get(path)?.includes(document.name))
    .filter(({ path }) => isSameDocument(document, workspace.find("tree", document.name, path)))
    .flatMap((from) =>
      descendants(readBranch(texts.get(from.path) ?? "", [from.index, "root"], tree.kinds))
        .filter(({ subtree }) => subtree === document.name)
        .map((node) => ({
          name: from.name,
          category: "subtree",
          description: `${[...ancestors(node).reverse(), node].map(titleOf).join(" › ")}, in ${from.path}`,
          choose: () => goTo(workspace, from, node.address),
        })),
    );
  if (callers.length === 0) throw new Error(`No tree runs \`${document.name}\` as a subtree.`);
  if (callers.length === 1) callers[0]?.choose();
  else
    ask({ title: `Trees that run ${document.name}`, hint: "Enter goes there.", choices: callers });
}
