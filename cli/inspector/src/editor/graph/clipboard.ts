/** Nodes, decorators and services as YAML text, as they would be copied from the file. */

import { parseFile, printed, setValue, Snippet, snippetAt, valueAt } from "../yaml";
import { add, takesChildren, type Edit, type Place } from "./edits";
import { recordOf, WHEN_OPTIONS } from "./kinds";
import { addDecorator, addService } from "./layers";
import { descendants, isEmpty, partAt, readBranch, readTree } from "./model";
import type { Part, Tree, TreeNode } from "./model";
import { unusedName } from "./placeholders";

/** A node is copied as an item of a list, so that a node which is a list stays one node. */
export function copy({ text }: Tree, { node, row }: Part): string {
  if (!row) return printed([snippetAt(text, node.address)]);
  if (row.sort === "service") return printed({ services: [snippetAt(text, row.address)] });
  return printed(
    Object.fromEntries(row.keys.map((key) => [key, snippetAt(text, [...node.address, key])])),
  );
}

/** Into a composite, or else after the node. */
export const placeNear = (node: TreeNode): Place => ({
  node,
  side: takesChildren(node) ? "inside" : "after",
});

/** The tree and the part as they are after an edit. */
function after(tree: Tree, { text, address }: Edit): [Tree, TreeNode] {
  const next = readTree(text, tree.document, tree.kinds, tree.library);
  return [next, partAt(next, address)?.node ?? next.root];
}

export function paste(tree: Tree, place: Place, pasted: string): Edit {
  const { text } = new Snippet(pasted);
  const value = valueAt(text, [0]);
  const keys = Object.keys(recordOf(value));
  const isLayer = (key: string) =>
    ["services", ...WHEN_OPTIONS].includes(key) ||
    tree.kinds.nodes.get(key)?.category === "decorator";
  if (keys.length > 0 && keys.every(isLayer)) return pasteLayers(tree, place.node, text, keys);
  const items = Array.isArray(value)
    ? value.map((_, index) => snippetAt(text, [0, index]))
    : [new Snippet(text)];
  const isKnown = (item: Snippet) =>
    !["empty", "unknown"].includes(readBranch(item.text, [0], tree.kinds).category);
  const [first, ...others] = items;
  if (!first || !items.some(isKnown))
    throw new Error("The clipboard holds no node of a kind that this project knows.");
  return others.reduce(
    (edit, item) => {
      const [next, last] = after(tree, edit);
      return add(next, { node: last, side: "after" }, withFreshIds(next, item));
    },
    add(tree, place, withFreshIds(tree, first)),
  );
}

function pasteLayers(tree: Tree, node: TreeNode, text: string, keys: string[]): Edit {
  if (isEmpty(node)) throw new Error("Add a node here first.");
  let edit: Edit = { text: tree.text, address: node.address };
  const apply = (change: (tree: Tree, node: TreeNode) => Edit) =>
    (edit = change(...after(tree, { text: edit.text, address: node.address })));
  for (const key of keys.filter((key) => key !== "services"))
    apply((tree, node) => addDecorator(tree, node, key, snippetAt(text, [0, key])));
  for (const { sort, address } of readBranch(text, [0], tree.kinds).rows)
    if (sort === "service") apply((tree, node) => addService(tree, node, snippetAt(text, address)));
  return edit;
}

/** An `id` is unique in its file. */
function withFreshIds(tree: Tree, item: Snippet): Snippet {
  const idOf = (text: string, { address }: TreeNode) => valueAt(text, [...address, "id"]);
  const taken = parseFile(tree.text)
    .documents.flatMap((_, index) =>
      descendants(readBranch(tree.text, [index, "root"], tree.kinds)),
    )
    .flatMap((node) => idOf(tree.text, node) ?? [])
    .map(String);
  let { text } = item;
  for (const node of descendants(readBranch(text, [0], tree.kinds))) {
    const id = idOf(text, node);
    if (id === undefined) continue;
    const fresh = unusedName(String(id), taken);
    if (fresh !== String(id)) text = setValue(text, [...node.address, "id"], fresh);
    taken.push(fresh);
  }
  return text === item.text ? item : new Snippet(text);
}

/** A case is copied as another case. */
export function duplicate(tree: Tree, part: Part): Edit {
  const { node, row } = part;
  const isCase = !row && node.slot.form === "map" && node.parent;
  return paste(tree, isCase ? placeNear(isCase) : { node, side: "after" }, copy(tree, part));
}
