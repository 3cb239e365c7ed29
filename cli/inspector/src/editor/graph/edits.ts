/** Edits of a tree's shape. Each gives the new text and what to select in it, or throws. */

import type { Drafts } from "../protocol";
import type { Address } from "../workspace";
import { insertAt, isRecord, isWithin, nodeAt, parentOf, removeAt, renameMapKey } from "../yaml";
import { parseFile, printed, setValue, shifted, Snippet, snippetAt, valueAt } from "../yaml";
import { CHILD_KEYS, listOf, recordOf, type Kind } from "./kinds";
import { asMap, withoutKeys } from "./layers";
import { isEmpty, type Slot, type Tree, type TreeNode } from "./model";
import { freeCase } from "./placeholders";

export interface Edit {
  text: string;
  address: Address;
  newFiles?: Drafts;
}

export interface Place {
  node: TreeNode;
  side: "before" | "after" | "inside";
}

/** An edit that has moved other nodes, and can say where to. */
interface Insertion extends Edit {
  follow: (address: Address) => Address;
}

const unmoved = (address: Address) => address;

export const takesChildren = (node: TreeNode) =>
  node.slots.some(({ form }) => form !== "single") || node.children.some(isEmpty);

/** A node's keys that speak to its parent, and so stay outside anything that is put around it. */
export function outerKeys(text: string, node: TreeNode, more: string[] = []) {
  const map = recordOf(valueAt(text, node.address));
  const keys = Object.keys(map).filter(
    (key) => Object.hasOwn(CHILD_KEYS, key) || key === "disabled" || more.includes(key),
  );
  const written = snippetAt(text, node.address, false);
  return {
    outer: Object.fromEntries(keys.map((key) => [key, snippetAt(text, [...node.address, key])])),
    inner: keys.length > 0 ? new Snippet(withoutKeys(written.text, [0], keys)) : written,
  };
}

/** Gives a child the weight or score that its parent wants, and takes away any other. */
function fitted(text: string, address: Address, parent: string | undefined): string {
  const map = recordOf(valueAt(text, address));
  const unwanted = Object.keys(CHILD_KEYS).filter(
    (key) => key in map && !CHILD_KEYS[key]?.includes(parent ?? ""),
  );
  text = withoutKeys(text, address, unwanted);
  if (parent !== "utility" || "score" in map) return text;
  text = asMap(text, address);
  return setValue(text, [...address, "score"], 1, Object.keys(recordOf(valueAt(text, address)))[0]);
}

function insert(tree: Tree, { node, side }: Place, value: unknown): Insertion {
  const { text } = tree;
  const into = (slot: Slot, index: number): Insertion => {
    const address: Address = [...slot.address, index];
    const follow = (other: Address) => shifted(other, address, 1);
    return { text: insertAt(text, slot.address, index, value), address, follow };
  };
  const at = (address: Address) => ({ text: setValue(text, address, value), address });
  const isUnwritten = valueAt(text, node.address) === undefined;
  if (isEmpty(node) && isUnwritten && node.parent && node.slot.form !== "single")
    return insert(tree, { node: { ...node.parent, slots: [node.slot] }, side: "inside" }, value);
  if (isEmpty(node)) return { ...at(node.address), follow: unmoved };
  if (side === "inside") {
    const slot = node.slots.find(({ form }) => form !== "single");
    if (slot?.form === "list") return into(slot, listOf(valueAt(text, slot.address)).length);
    const address: Address | undefined = slot
      ? [...slot.address, freeCase(tree, node, slot)]
      : node.children.find(isEmpty)?.address;
    if (!address) throw new Error(`\`${node.kind}\` has no room for a child.`);
    return { ...at(address), follow: unmoved };
  }
  const offset = side === "after" ? 1 : 0;
  if (node.slot.form === "list") return into(node.slot, Number(node.address.at(-1)) + offset);
  // Only one node fits here, so the two become a sequence.
  const old = snippetAt(text, node.address);
  const list: Address = [...node.address, "sequence"];
  return {
    text: setValue(text, node.address, { sequence: offset ? [old, value] : [value, old] }),
    address: [...list, offset],
    follow: (other) =>
      isWithin(other, node.address)
        ? [...list, 1 - offset, ...other.slice(node.address.length)]
        : other,
  };
}

function parentAt({ node, side }: Place): string | undefined {
  if (side === "inside" && !isEmpty(node)) return node.kind;
  return isEmpty(node) || node.slot.form === "list" ? node.parent?.kind : "sequence";
}

export function add(tree: Tree, place: Place, value: unknown): Edit {
  // As a snippet, even a bare word starts an empty list off in block style.
  const isPlain = value instanceof Snippet || parseFile(tree.text).isJson;
  const node = isPlain ? value : new Snippet(printed(value, tree.text));
  const { text, address } = insert(tree, place, node);
  return { text: fitted(text, address, parentAt(place)), address };
}

/** A child that its parent cannot do without leaves its key behind, as a socket. */
const vacate = (text: string, address: Address, { form, isRequired }: Slot) =>
  form === "single" && isRequired ? setValue(text, address, null) : removeAt(text, address);

export function remove({ text }: Tree, node: TreeNode): Edit {
  const { address, parent, slot } = node;
  const left = vacate(text, address, slot);
  if (slot.form === "single" || !parent) return { text: left, address };
  const count = listOf(valueAt(left, slot.address)).length;
  if (count === 0) return { text: left, address: parent.address };
  return { text: left, address: [...slot.address, Math.min(Number(address.at(-1)), count - 1)] };
}

/** Whether a move there is possible, and would change anything. */
export function canMove(node: TreeNode, { node: target, side }: Place): boolean {
  if (isEmpty(node) || isWithin(target.address, node.address)) return false;
  if (side === "inside" && !isEmpty(target))
    return takesChildren(target) && target.children.at(-1) !== node;
  if (target.slot !== node.slot || node.slot.form !== "list") return true;
  return Number(target.address.at(-1)) + (side === "after" ? 1 : -1) !== node.address.at(-1);
}

export function move(tree: Tree, node: TreeNode, place: Place): Edit {
  if (isWithin(place.node.address, node.address))
    throw new Error("A node cannot be moved into itself.");
  const doubled = insert(tree, place, snippetAt(tree.text, node.address));
  const old = doubled.follow(node.address);
  const address = shifted(doubled.address, old, -1);
  const text = vacate(doubled.text, old, node.slot);
  return { text: fitted(text, address, parentAt(place)), address };
}

/** Changes places with the sibling before (-1) or after (1). */
export function nudge(tree: Tree, node: TreeNode, by: 1 | -1): Edit {
  const siblings = node.parent?.children ?? [];
  const other = siblings[siblings.indexOf(node) + by];
  if (!other) throw new Error(`This is the ${by > 0 ? "last" : "first"} child already.`);
  if (isEmpty(other) || other.slot.form === "list")
    return move(tree, node, { node: other, side: by > 0 ? "after" : "before" });
  const [mine, theirs] = [node, other].map(({ address }) => snippetAt(tree.text, address, false));
  const text = setValue(setValue(tree.text, node.address, theirs), other.address, mine);
  return { text, address: other.address };
}

/** `parameters` are those of a new node of that kind. */
export function wrap(tree: Tree, node: TreeNode, kind: Kind, parameters: unknown): Edit {
  const { outer, inner } = outerKeys(tree.text, node);
  const slot =
    kind.slots.find(({ form }) => form === "list") ??
    kind.slots.find(({ form, name }) => form === "single" && name !== "test") ??
    kind.slots[0];
  const step = slot?.form === "list" ? [0] : slot?.form === "map" ? ["case"] : [];
  const content = slot?.form === "list" ? [inner] : slot?.form === "map" ? { case: inner } : inner;
  const isShort = !slot || !isRecord(parameters);
  const value = {
    ...outer,
    [kind.name]: isShort ? content : { ...parameters, [slot.name]: content },
  };
  const child: Address = [...node.address, kind.name, ...(isShort ? [] : [slot.name]), ...step];
  const text = fitted(setValue(tree.text, node.address, value), child, kind.name);
  return { text, address: node.address };
}

export const holdsList = (slots: Kind["slots"]) => slots.length === 1 && slots[0]?.form === "list";

/** Keeps the decorators, and a list of children. `written` is a new node of that kind. */
export function changeKind(tree: Tree, node: TreeNode, kind: Kind, written: unknown): Edit {
  const { address } = node;
  const keepsChildren = holdsList(node.slots) && holdsList(kind.slots);
  if (!keepsChildren && !node.children.every(isEmpty))
    throw new Error(`\`${kind.name}\` has no place for these children.`);
  let { text } = tree;
  if (!keepsChildren && !isRecord(valueAt(text, address)))
    return { text: setValue(text, address, written), address };
  text = asMap(text, address);
  const old = node.kindAddress.length > address.length ? node.kindAddress.at(-1) : "sequence";
  const fresh = isRecord(written) ? written : { do: written };
  const [key = "do"] = Object.keys(fresh);
  const hadKind = nodeAt(text, [...address, old ?? ""]) !== undefined;
  if (node.kind === "slot") text = withoutKeys(text, address, ["subtree"]);
  if (hadKind) text = renameMapKey(text, [...address, old ?? ""], key);
  if (!keepsChildren) {
    if (node.category === "subtree") text = withoutKeys(text, address, ["with"]);
    for (const [name, value] of Object.entries(fresh))
      text = setValue(text, [...address, name], value);
    return { text: withoutKeys(text, address, []), address };
  }
  return { text: refitted(text, [...address, key], node, kind, fresh[key]), address };
}

/** Brings the parameters and the children of a renamed composite into line with its new kind. */
function refitted(text: string, at: Address, old: TreeNode, kind: Kind, fresh: unknown): string {
  const [from, to] = [old.slots[0]?.name ?? "", kind.slots[0]?.name ?? ""];
  if (isRecord(valueAt(text, at))) {
    if (nodeAt(text, [...at, from])) text = renameMapKey(text, [...at, from], to);
    for (const key of Object.keys(recordOf(valueAt(text, at))))
      if (!(key in recordOf(kind.parameters.properties))) text = removeAt(text, [...at, key]);
  } else if (isRecord(fresh)) text = setValue(text, at, { [to]: snippetAt(text, at) });
  for (const [key, value] of Object.entries(recordOf(fresh)))
    if (valueAt(text, [...at, key]) === undefined) text = setValue(text, [...at, key], value, to);
  const list: Address = isRecord(valueAt(text, at)) ? [...at, to] : at;
  for (const index of listOf(valueAt(text, list)).keys())
    text = fitted(text, [...list, index], kind.name);
  return text;
}

export function renameCase({ text }: Tree, { address }: TreeNode, name: string): Edit {
  return { text: renameMapKey(text, address, name), address: [...parentOf(address), name] };
}
