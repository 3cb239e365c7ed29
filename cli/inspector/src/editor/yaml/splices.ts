/** Chooses how each change is written. Nothing here is checked, and the text ends with a newline. */

import { isCollection, isMap, isScalar, isSeq } from "yaml";
import type { Address } from "../workspace";
import { emptyBlock, insertInBlock, removeFromBlock, replaceInBlock } from "./block";
import { holdsSnippet, isRecord } from "./data";
import { entriesOf, isBlock, type Collection, type Entry } from "./entries";
import { insertInFlow, removeFromFlow, replaceInFlow } from "./flow";
import { lineEnd, nextLine, splice } from "./lines";
import { entryAt, nodeAt, rangeOf, trail } from "./parse";
import { fitsInFlow, printBlock, printFlow, printJson, printScalar, type Style } from "./print";
import { Snippet, snippetAt } from "./snippet";

export const parentOf = (address: Address) => address.slice(0, -1) as Address;

/**
 * Turns one line of flow style into a block, from its outermost bracket down to `address`.
 * Flow style that has lines of its own, as JSON does, is left as it is.
 */
function unfolded(text: string, address: Address, style: Style): string {
  for (const [depth, entry] of trail(text, address).entries()) {
    const { node, parent, valueFrom, to } = entry;
    if (!isCollection(node) || !node.flow) continue;
    if (parent.flow || to > lineEnd(text, valueFrom) || node.items.length === 0) return text;
    const here = address.slice(0, depth + 2) as Address;
    const parts = entriesOf(node).map(({ step, key }) => {
      const part = snippetAt(text, [...here, step]);
      if (!key) return printBlock([part], style);
      return `${text.slice(key.from, key.to)}: ${part.body}`;
    });
    const block = replaceInBlock(text, entry, new Snippet(parts.join("\n")), style);
    return unfolded(block, address, style);
  }
  return text;
}

export function insert(
  text: string,
  address: Address,
  index: number,
  key: string | undefined,
  value: unknown,
  style: Style,
): string {
  if (!fitsInFlow(value, style)) text = unfolded(text, address, style);
  const parent = nodeAt(text, address) as Collection;
  if (!parent.flow) return insertInBlock(text, parent, index, key, value, style);
  const holder = entryAt(text, address);
  const wantsBlock = holdsSnippet(value) || isRecord(value);
  if (parent.items.length === 0 && holder && !holder.parent.flow && wantsBlock) {
    const isBare = /^.\s*.$/.test(text.slice(holder.valueFrom, holder.to));
    const whole = key === undefined ? [value] : { [key]: value };
    if (isBare) return replaceInBlock(text, holder, whole, style);
  }
  return insertInFlow(text, parent, index, key, value, style);
}

export function remove(text: string, address: Address): string {
  const entry = entryAt(text, address) as Entry;
  if (entry.parent.flow) return removeFromFlow(text, entry);
  if (entry.parent.items.length > 1) return removeFromBlock(text, entry);
  return emptyBlock(text, entry, entryAt(text, parentOf(address)));
}

export function replace(text: string, address: Address, value: unknown, style: Style): string {
  if (address.length === 1) return replaceRoot(text, address, value, style);
  if (!fitsInFlow(value, style)) text = unfolded(text, parentOf(address), style);
  const entry = entryAt(text, address) as Entry;
  const { node, parent, valueFrom, to } = entry;
  const isPlain = typeof value !== "object" || value === null;
  const isBlockScalar = node?.srcToken?.type === "block-scalar";
  if (isPlain && valueFrom < to && !isBlock(node) && !isBlockScalar)
    return splice(text, valueFrom, to, printScalar(value, style, parent.flow === true, node));
  return (parent.flow ? replaceInFlow : replaceInBlock)(text, entry, value, style);
}

function replaceRoot(text: string, address: Address, value: unknown, style: Style): string {
  const node = nodeAt(text, address);
  const { from = 0, to = 0 } = rangeOf(text, address) ?? {};
  if (isScalar(node) && from === to) {
    const end = nextLine(text, to);
    return splice(text, end, end, `${printBlock(value, style)}\n`);
  }
  if (style.isJson) return splice(text, from, to, printJson(value, style, true));
  const isFlow = (isMap(node) || isSeq(node)) && node.flow;
  return splice(text, from, to, (isFlow ? printFlow : printBlock)(value, style));
}
