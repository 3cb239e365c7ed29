/** The edits. Each gives the new text, which has been read back and compared, or throws. */

import { isAlias, isCollection, isMap, isScalar, isSeq } from "yaml";
import type { Address } from "../workspace";
import { dataOf, dataOfNode, holdsSnippet, isRecord, isSame, members, updated } from "./data";
import { entriesOf } from "./entries";
import { lineEnding, lineStart, nextLine, splice } from "./lines";
import { entryAt, entryIn, nodeAt, parseFile, trail } from "./parse";
import { printBlock, printKey, styleOf, type Style } from "./print";
import { describe, snippetAt } from "./snippet";
import { insert, parentOf, remove, replace } from "./splices";

const dataOfFile = (text: string) =>
  parseFile(text).documents.map(({ syntax }) => dataOfNode(syntax.contents));

/** Runs a splice, and checks that the file then says what `expect` makes of its old data. */
function checked(
  text: string,
  document: number | undefined,
  expect: (documents: unknown[]) => unknown,
  write: (text: string, style: Style) => string,
): string {
  const before = parseFile(text);
  const fault = document === undefined ? undefined : before.documents[document]?.errors[0];
  if (fault) {
    const line = text.slice(0, fault.from).split("\n").length;
    throw new Error(`Mend the YAML at line ${line} first: ${fault.message}`);
  }
  const isOpenEnded = /[^\n\uFEFF]$/.test(text);
  const whole = isOpenEnded ? text + lineEnding(text) : text;
  const written = write(whole, styleOf(whole));
  const result = isOpenEnded ? written.replace(/\r?\n$/, "") : written;
  const after = parseFile(result);
  const lost = after.errors.find(({ message }) => message.startsWith("Unresolved alias"));
  if (lost && before.errors.length === 0)
    throw new Error("That would part an alias from its anchor. Make this change in the text.");
  const isRight =
    after.errors.length <= before.errors.length &&
    (after.isJson || !before.isJson) &&
    isSame(dataOfFile(result), expect(dataOfFile(text)));
  if (!isRight)
    throw new Error("The way that this is written cannot be kept. Make this change in the text.");
  return result;
}

function refuseAlias(text: string, address: Address): void {
  const alias = trail(text, address).find(({ node }) => isAlias(node))?.node;
  if (isAlias(alias))
    throw new Error(`This is an alias. Change it where the anchor \`&${alias.source}\` is.`);
}

function mustExist(text: string, address: Address): void {
  refuseAlias(text, parentOf(address).length > 0 ? parentOf(address) : address);
  if (!(address.length > 1 ? entryAt(text, address) : nodeAt(text, address)))
    throw new Error(`There is nothing at ${describe(address)}.`);
}

const isNothing = (node: unknown) => !node || (isScalar(node) && node.value === null);

/**
 * Makes any maps and keys that are missing, and leaves alone those parts of a list or a map that
 * stay the same. A new key goes last in its map, or ahead of the key `before`.
 */
export function setValue(text: string, address: Address, value: unknown, before?: string): string {
  const [document, ...steps] = address;
  const { documents } = parseFile(text);
  if (document === 0 && documents.length === 0) return appendDocument(text, nest(steps, value));
  mustExist(text, [document]);
  if (steps.length > 0) refuseAlias(text, parentOf(address));
  return checked(
    text,
    document,
    (data) => updated(data, address, () => dataOf(value)),
    (text, style) => set(text, address, value, style, before),
  );
}

function nest(steps: (string | number)[], value: unknown): unknown {
  const index = steps.find((step) => typeof step === "number");
  if (index !== undefined) throw new Error(`There is no list to hold item ${index + 1}.`);
  return steps.reduceRight((inner, step) => ({ [step]: inner }), value);
}

function set(
  text: string,
  address: Address,
  value: unknown,
  style: Style,
  before?: string,
): string {
  const found = address.slice(0, trail(text, address).length + 1) as Address;
  const [step, ...rest] = address.slice(found.length);
  const node = nodeAt(text, found);
  if (step === undefined) return amend(text, address, value, style);
  if (isNothing(node)) return replace(text, found, nest([step, ...rest], value), style);
  if (isSeq(node) && step === node.items.length)
    return insert(text, found, step, undefined, nest(rest, value), style);
  if (!isMap(node)) throw new Error(`${describe(found)} has no place for \`${step}\`.`);
  const index = (before === undefined ? undefined : entryIn(node, before))?.index;
  return insert(text, found, index ?? node.items.length, String(step), nest(rest, value), style);
}

/** Replaces a value, part by part where it keeps its shape. */
function amend(text: string, address: Address, value: unknown, style: Style): string {
  const node = nodeAt(text, address);
  if (holdsSnippet(value)) return replace(text, address, value, style);
  const old = dataOfNode(node);
  if (isSame(old, dataOf(value))) return text;
  if (isRecord(old) && isRecord(value) && Object.keys(old).length > 0) {
    const kept = new Map(members(value));
    for (const [key, member] of kept) text = set(text, [...address, key], member, style);
    for (const key of Object.keys(old)) if (!kept.has(key)) text = remove(text, [...address, key]);
    return text;
  }
  if (!Array.isArray(old) || !Array.isArray(value) || old.length === 0)
    return replace(text, address, value, style);
  const shared = Math.min(old.length, value.length);
  let tail = 0;
  while (tail < shared && isSame(old.at(-1 - tail), dataOf(value.at(-1 - tail)))) tail++;
  for (let index = 0; index < value.length - tail; index++)
    text =
      index < old.length - tail
        ? amend(text, [...address, index], value[index], style)
        : insert(text, address, index, undefined, value[index], style);
  for (let index = old.length - tail - 1; index >= value.length - tail; index--)
    text = remove(text, [...address, index]);
  return text;
}

/** Removes a key, a document, or an item with the comments above it. */
export function removeAt(text: string, address: Address): string {
  mustExist(text, address);
  return checked(
    text,
    address.length > 1 ? address[0] : undefined,
    (data) => updated(data, address, () => undefined),
    (text) => (address.length > 1 ? remove(text, address) : removeDocument(text, address[0])),
  );
}

function removeDocument(text: string, index: number): string {
  const starts = parseFile(text).documents.map(({ from }) => lineStart(text, from));
  const [from = 0, to = text.length] = starts.slice(index);
  if (index > 0) return splice(text, from, to);
  // A first line that names the schema is about the whole file.
  const top = /^\uFEFF?(# *yaml-language-server:.*\r?\n)?/.exec(text)?.[0].length ?? 0;
  return splice(text, top, /^---\s*\n/.test(text.slice(to)) ? nextLine(text, to) : to);
}

/** Makes the list if it is missing. */
export function insertAt(text: string, list: Address, index: number, value: unknown): string {
  refuseAlias(text, list);
  const node = nodeAt(text, list);
  if (!isSeq(node) && !isNothing(node)) throw new Error(`${describe(list)} is not a list.`);
  const length = isCollection(node) ? node.items.length : 0;
  if (!Number.isInteger(index) || index < 0 || index > length)
    throw new Error(`${describe(list)} has no place ${index + 1}.`);
  if (!isSeq(node)) return setValue(text, list, [value]);
  return checked(
    text,
    list[0],
    (data) => updated(data, list, (old) => (old as unknown[]).toSpliced(index, 0, dataOf(value))),
    (text, style) => insert(text, list, index, undefined, value, style),
  );
}

export const isWithin = (address: Address, outer: Address) =>
  outer.length <= address.length && outer.every((step, depth) => step === address[depth]);

/** Where `address` is once an item has been put in at `item` (`by` 1) or taken out there (-1). */
export function shifted(address: Address, item: Address, by: 1 | -1): Address {
  const depth = item.length - 1;
  const [own, other] = [address[depth], item[depth]];
  if (typeof own !== "number" || typeof other !== "number") return address;
  const isMoved = isWithin(address, parentOf(item)) && (by > 0 ? own >= other : own > other);
  return isMoved ? (address.with(depth, own + by) as Address) : address;
}

/** `toList` is the list's address before the move, and `index` the item's place after it. */
export function moveItem(text: string, from: Address, toList: Address, index: number): string {
  mustExist(text, from);
  if (isWithin(toList, from)) throw new Error("An item cannot be moved into itself.");
  const old = from.at(-1);
  const isSameList = toList.length === from.length - 1 && isWithin(from, toList);
  if (isSameList && old === index) return text;
  const at = isSameList && typeof old === "number" && old < index ? index + 1 : index;
  const doubled = insertAt(text, toList, at, snippetAt(text, from));
  return removeAt(doubled, shifted(from, [...toList, at], 1));
}

/** `address` is that of the key's value. */
export function renameMapKey(text: string, address: Address, name: string): string {
  mustExist(text, address);
  const entry = entryAt(text, address);
  if (!entry?.key || !isMap(entry.parent)) throw new Error(`${describe(address)} is not in a map.`);
  const { key, parent, step, index } = entry;
  if (step === name) return text;
  if (entriesOf(parent).some((other) => other.step === name))
    throw new Error(`There is already a \`${name}\` here.`);
  const renamed = (map: unknown) =>
    Object.fromEntries(Object.entries(map as object).map(([k, v]) => [k === step ? name : k, v]));
  return checked(
    text,
    address[0],
    (data) => updated(data, parentOf(address), renamed),
    (text, style) =>
      splice(text, key.from, key.to, printKey(name, style, parent.items[index]?.key)),
  );
}

export function appendDocument(text: string, value: unknown): string {
  const { documents, isJson } = parseFile(text);
  if (isJson) throw new Error("A JSON file holds one document. Put this one in a file of its own.");
  const marker = documents.length > 0 ? "---\n" : "";
  return checked(
    text,
    undefined,
    (data) => [...data, dataOf(value)],
    (text, style) =>
      splice(text, text.length, text.length, `${marker}${printBlock(value, style)}\n`),
  );
}
