/** Edits of the keys beside a node's kind: decorators, services, its name and `disabled`. */

import type { Address } from "../workspace";
import { commentsIn, insertAt, isRecord, moveItem, parentOf, removeAt, setValue } from "../yaml";
import { snippetAt, valueAt } from "../yaml";
import type { Edit } from "./edits";
import { listOf, recordOf, SERVICES_ORDER } from "./kinds";
import type { Row, Tree, TreeNode } from "./model";

/** Writes a bare word or a list as a map, so that other keys can stand beside it. */
export function asMap(text: string, address: Address): string {
  const value = valueAt(text, address);
  if (isRecord(value)) return text;
  const key = Array.isArray(value) ? "sequence" : "do";
  return setValue(text, address, { [key]: snippetAt(text, address, false) });
}

/** A node that is left as `do: word` becomes the bare word again. */
export function withoutKeys(text: string, address: Address, keys: string[]): string {
  const before = recordOf(valueAt(text, address));
  const present = keys.filter((key) => Object.hasOwn(before, key));
  for (const key of present) text = removeAt(text, [...address, key]);
  const { do: word, ...rest } = recordOf(valueAt(text, address));
  if (present.length === 0 || typeof word !== "string" || Object.keys(rest).length > 0) return text;
  const bare = setValue(text, address, snippetAt(text, [...address, "do"]));
  return commentsIn(bare).length === commentsIn(text).length ? bare : text;
}

/** Keys go above a composite's children, in the order that they nest, and below a task. */
function setKey(text: string, node: TreeNode, key: string, value: unknown, order: number): string {
  text = asMap(text, node.address);
  const keys = Object.keys(recordOf(valueAt(text, node.address)));
  const kindKey = node.kindAddress[node.address.length] ?? keys.at(-1);
  const isInner = (other: string) =>
    node.rows.some((row) => row.address[node.address.length] === other && row.order > order);
  const goesAbove = node.slots.length > 0 || order < 400;
  const before = keys.find((other) => isInner(other) || (goesAbove && other === kindKey));
  return setValue(text, [...node.address, key], value, key === "name" ? keys[0] : before);
}

export function addDecorator(tree: Tree, node: TreeNode, key: string, value: unknown): Edit {
  if (Object.hasOwn(recordOf(valueAt(tree.text, node.address)), key))
    throw new Error(`This node has \`${key}\` already. For a second, wrap the node in \`do\`.`);
  const order = tree.kinds.nodes.get(key)?.order ?? 200;
  return { text: setKey(tree.text, node, key, value, order), address: [...node.address, key] };
}

export function addService({ text }: Tree, node: TreeNode, service: unknown): Edit {
  const list: Address = [...node.address, "services"];
  const old = valueAt(text, list);
  if (old === undefined || old === null)
    return {
      text: setKey(text, node, "services", [service], SERVICES_ORDER),
      address: [...list, 0],
    };
  if (!Array.isArray(old))
    return { text: setValue(text, list, [snippetAt(text, list), service]), address: [...list, 1] };
  return { text: insertAt(text, list, old.length, service), address: [...list, old.length] };
}

export function removeRow({ text }: Tree, { address }: TreeNode, row: Row): Edit {
  if (row.keys.length > 0) return { text: withoutKeys(text, address, row.keys), address };
  const isLast = listOf(valueAt(text, parentOf(row.address))).length === 1;
  return {
    text: isLast ? withoutKeys(text, address, ["services"]) : removeAt(text, row.address),
    address,
  };
}

export function nudgeRow({ text }: Tree, row: Row, by: 1 | -1): Edit {
  if (row.sort !== "service")
    throw new Error("Decorators nest in a fixed order. For another, wrap the node in `do`.");
  const list = parentOf(row.address);
  const index = Number(row.address.at(-1)) + by;
  if (!(index in listOf(valueAt(text, list))))
    throw new Error(`This is the ${by > 0 ? "last" : "first"} service already.`);
  return { text: moveItem(text, row.address, list, index), address: [...list, index] };
}

export function setName({ text }: Tree, node: TreeNode, name: string): Edit {
  const { address } = node;
  return {
    text: name ? setKey(text, node, "name", name, 0) : withoutKeys(text, address, ["name"]),
    address,
  };
}

export function toggleDisabled({ text }: Tree, node: TreeNode): Edit {
  const { address } = node;
  if (node.isDisabled) return { text: withoutKeys(text, address, ["disabled"]), address };
  if (node.slot.form !== "list")
    throw new Error("Only a node in a list of children can be disabled.");
  return { text: setKey(text, node, "disabled", true, 1000), address };
}
