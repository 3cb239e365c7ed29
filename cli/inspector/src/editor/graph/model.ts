/** A tree document as cards: each node with its decorators, its services and its children. */

import type { Address } from "../workspace";
import { isRecord, isWithin, valueAt } from "../yaml";
import type { Library } from "./library";
import { CHILD_KEYS, recordOf, SCHEDULE_KEYS, SERVICES_ORDER, WHEN_OPTIONS } from "./kinds";
import type { Category, Kind, Kinds, SlotKind } from "./kinds";
import { brief, joined, summarise } from "./summary";

/** A line on a card, other than the node's own. */
export interface Row {
  /** An `edge` is a weight or a score. */
  sort: "edge" | "decorator" | "service" | "unknown";
  name: string;
  summary: string;
  address: Address;
  /** The keys of the node that it is written with. A service in a list has none. */
  keys: string[];
  order: number;
}

export interface Slot extends SlotKind {
  address: Address;
}

export interface TreeNode {
  /** It stays the same across edits. See `identity.ts`. */
  id: string;
  address: Address;
  /** Where its kind is written: the value of that key, or else the bare word or the list. */
  kindAddress: Address;
  /** An `empty` node is a socket, where a child could be. Nothing is written there. */
  category: Category | "unknown" | "empty";
  kind: string;
  name: string;
  summary: string;
  /** What its parent calls it, such as `then`. */
  label: string;
  /** The tree that it runs. */
  subtree: string | undefined;
  isDisabled: boolean;
  rows: Row[];
  slots: Slot[];
  children: TreeNode[];
  parent: TreeNode | undefined;
  /** Where it is in its parent. */
  slot: Slot;
}

export interface Tree {
  text: string;
  document: number;
  kinds: Kinds;
  library: Library;
  root: TreeNode;
  /** In the order of the text. */
  nodes: TreeNode[];
}

const PLAIN_KEYS = ["name", "id", "disabled", "with", "services", ...WHEN_OPTIONS];

export function readTree(text: string, document: number, kinds: Kinds, library: Library): Tree {
  const root = readBranch(text, [document, "root"], kinds);
  return { text, document, kinds, library, root, nodes: descendants(root) };
}

export function readBranch(text: string, address: Address, kinds: Kinds): TreeNode {
  const slot: Slot = { name: "root", form: "single", isRequired: true, address };
  return readNode(valueAt(text, address), address, slot, undefined, kinds, []);
}

export const descendants = (node: TreeNode): TreeNode[] => [
  node,
  ...node.children.flatMap(descendants),
];

export const ancestors = (node: TreeNode): TreeNode[] =>
  node.parent ? [node.parent, ...ancestors(node.parent)] : [];

export const isEmpty = (node: TreeNode) => node.category === "empty";

export const titleOf = (node: TreeNode) => node.name || node.subtree || node.kind;

/** `above` holds the values that lead here, since an alias can make a loop. */
function readNode(
  value: unknown,
  address: Address,
  slot: Slot,
  parent: TreeNode | undefined,
  kinds: Kinds,
  above: unknown[],
): TreeNode {
  const map = recordOf(value);
  const isLabelled = slot.form === "map" || (parent && parent.slots.length > 1);
  const node: TreeNode = {
    id: address.join("\n"),
    address,
    kindAddress: address,
    category: "empty",
    kind: "",
    name: brief(map.name),
    summary: "",
    label: isLabelled ? String(slot.form === "map" ? address.at(-1) : slot.name) : "",
    subtree: map.subtree === undefined ? undefined : brief(map.subtree),
    isDisabled: map.disabled === true,
    rows: [],
    slots: [],
    children: [],
    parent,
    slot,
  };
  if (value === null || value === undefined) return node;
  const key = kindKey(map, kinds);
  node.rows = rowsOf(map, key, address, kinds);
  let parameters = key === undefined ? value : map[key];
  if (key !== undefined) node.kindAddress = [...address, key];
  // `do` with a bare word or a list is how decorators are put on those, so it is the same card.
  const isShort = (key === undefined || key === "do") && !isRecord(parameters ?? {});
  node.kind = !isShort ? (key ?? "") : Array.isArray(parameters) ? "sequence" : brief(parameters);
  if (isShort && !Array.isArray(parameters)) parameters = undefined;
  const kind = kinds.nodes.get(node.kind);
  node.category = kind && kind.category !== "decorator" ? kind.category : "unknown";
  if (node.category === "subtree")
    node.summary = joined(node.kind === "slot" ? brief(map.slot) : "", brief(map.with));
  else if (node.kind !== "do" && node.kind) node.summary = summarise(kind, parameters);
  if (above.includes(value)) return node;
  const held = slotsOf(node, kind, parameters);
  node.slots = held.map(([slot]) => slot);
  if (!kind && held.length > 0) node.summary = "";
  node.children = held.flatMap(([slot, content]) =>
    childrenIn(slot, content).map(([child, at]) =>
      readNode(child, at, slot, node, kinds, [...above, value]),
    ),
  );
  return node;
}

/** A key that nobody knows is taken for the kind, if there is no other. */
function kindKey(map: Record<string, unknown>, kinds: Kinds): string | undefined {
  const keys = Object.keys(map).filter(
    (key) => !PLAIN_KEYS.includes(key) && !Object.hasOwn(CHILD_KEYS, key),
  );
  const categoryOf = (key: string) => kinds.nodes.get(key)?.category;
  if (keys.includes("slot")) return "slot";
  return (
    keys.find((key) => categoryOf(key) && categoryOf(key) !== "decorator") ??
    keys.find((key) => !categoryOf(key))
  );
}

function slotsOf(node: TreeNode, kind: Kind | undefined, parameters: unknown): [Slot, unknown][] {
  const address = node.kindAddress;
  if (node.kind === "do")
    return [[{ name: "do", form: "single", isRequired: true, address }, parameters]];
  // The children of a misspelt composite are still worth seeing.
  if (!kind && Array.isArray(parameters) && parameters.some(isRecord))
    return [[{ name: "children", form: "list", isRequired: true, address }, parameters]];
  return (kind?.slots ?? []).map((slot) =>
    slot.name === kind?.shorthand && !isRecord(parameters)
      ? [{ ...slot, address }, parameters]
      : [{ ...slot, address: [...address, slot.name] }, recordOf(parameters)[slot.name]],
  );
}

function childrenIn({ form, address }: Slot, content: unknown): [unknown, Address][] {
  if (form === "single") return [[content, address]];
  const steps: [string | number, unknown][] =
    form === "map"
      ? Object.entries(recordOf(content))
      : [...(Array.isArray(content) ? content : []).entries()];
  if (steps.length === 0) steps.push([form === "map" ? "case" : 0, undefined]);
  return steps.map(([step, child]) => [child, [...address, step]]);
}

function rowsOf(
  map: Record<string, unknown>,
  kindKey: string | undefined,
  address: Address,
  kinds: Kinds,
): Row[] {
  const rows = Object.entries(map).flatMap(([key, value]): Row[] => {
    const kind = kinds.nodes.get(key);
    const row = { name: key, address: [...address, key] as Address, keys: [key] };
    if (key === "services") return serviceRows(value, row.address, kinds);
    if (Object.hasOwn(CHILD_KEYS, key))
      return [{ ...row, sort: "edge", summary: brief(value), order: 0 }];
    if (key === "when") {
      const options = WHEN_OPTIONS.filter((option) => option in map);
      const summary = joined(brief(value), ...options.map((one) => brief({ [one]: map[one] })));
      return [{ ...row, sort: "decorator", summary, keys: [key, ...options], order: 200 }];
    }
    if (key === "restart_on_change" && !("when" in map))
      return [{ ...row, sort: "decorator", summary: brief(value), order: 200 }];
    if (kind?.category === "decorator")
      return [{ ...row, sort: "decorator", summary: summarise(kind, value), order: kind.order }];
    const isKind = key === kindKey || (key === "subtree" && kindKey === "slot");
    if (isKind || PLAIN_KEYS.includes(key)) return [];
    return [{ ...row, sort: "unknown", summary: brief(value), order: 1000 }];
  });
  const rank = ({ sort, order }: Row) => (sort === "service" ? 2000 : order);
  return rows.sort((a, b) => rank(a) - rank(b));
}

function serviceRows(value: unknown, address: Address, kinds: Kinds): Row[] {
  const isList = Array.isArray(value);
  return (isList ? value : value === null ? [] : [value]).map((service: unknown, index): Row => {
    const entries = Object.entries(recordOf(service));
    const timing = entries.filter(([key]) => SCHEDULE_KEYS.includes(key));
    const [name = brief(service), parameters] = entries.find((one) => !timing.includes(one)) ?? [];
    const own = summarise(kinds.services.get(name), parameters);
    return {
      sort: "service",
      name,
      summary: joined(own, brief(Object.fromEntries(timing))),
      address: isList ? [...address, index] : address,
      keys: isList ? [] : ["services"],
      order: SERVICES_ORDER,
    };
  });
}

/** A card, or one row on it. */
export interface Part {
  node: TreeNode;
  row?: Row;
}

/** The innermost part that holds an address. */
export function partAt({ root }: Tree, address: Address): Part | undefined {
  if (!isWithin(address, root.address)) return;
  let node = root;
  for (let child: TreeNode | undefined = root; child;) {
    node = child;
    child = node.children.find((one) => isWithin(address, one.address));
  }
  const key = address[node.address.length];
  const row = node.rows.find(
    (row) => isWithin(address, row.address) || row.keys.includes(`${key}`),
  );
  return { node, row };
}
