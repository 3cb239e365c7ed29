/** Where each entry of a list or a map is written. */

import { isCollection, isMap, isNode, isScalar } from "yaml";
import type { CST, Pair, ParsedNode, YAMLMap, YAMLSeq } from "yaml";

export type Collection = YAMLMap | YAMLSeq;

export interface Entry {
  parent: Collection;
  index: number;
  step: string | number;
  node: ParsedNode | null;
  key?: { from: number; to: number };
  /** At its key or its dash. */
  from: number;
  /** Just past its colon or its dash. `undefined` if it has neither. */
  mark: number | undefined;
  valueFrom: number;
  /** The end of its value, before any comment. */
  to: number;
}

const known = new WeakMap<Collection, Entry[]>();

export function entriesOf(parent: Collection): Entry[] {
  let entries = known.get(parent);
  if (!entries) {
    entries = isMap(parent)
      ? parent.items.map((pair, index) => mapEntry(parent, pair, index))
      : listEntries(parent);
    known.set(parent, entries);
  }
  return entries;
}

function mapEntry(parent: YAMLMap, pair: Pair, index: number): Entry {
  const [from = 0, to = 0] = (isNode(pair.key) && pair.key.range) || [];
  const colon = pair.srcToken?.sep?.find(({ type }) => type === "map-value-ind");
  const mark = colon && colon.offset + 1;
  const node = pair.value as ParsedNode | null;
  const step = String(isScalar(pair.key) ? (pair.key.value ?? "") : pair.key);
  return { parent, index, step, node, key: { from, to }, from, mark, ...extent(node, mark ?? to) };
}

function listEntries(parent: YAMLSeq): Entry[] {
  const tokens: CST.CollectionItem[] = (parent.srcToken as CST.BlockSequence).items;
  const dashes = tokens.flatMap(({ start }) => start.filter(({ type }) => type === "seq-item-ind"));
  return (parent.items as ParsedNode[]).map((node, index) => {
    const dash = dashes[index]?.offset;
    const property = tokens[index]?.start.find(({ type }) => type === "anchor" || type === "tag");
    const from = dash ?? property?.offset ?? node.range[0];
    const mark = dash === undefined ? undefined : dash + 1;
    return { parent, index, step: index, node, from, mark, ...extent(node, mark ?? from) };
  });
}

function extent(node: ParsedNode | null, mark: number): { valueFrom: number; to: number } {
  if (!node || node.range[0] === node.range[1]) return { valueFrom: mark, to: mark };
  const [valueFrom, to] = node.range;
  if (isCollection(node) && (!node.flow || isBarePair(node)))
    return { valueFrom, to: entriesOf(node).at(-1)?.to ?? to };
  if (node.srcToken?.type === "block-scalar") {
    const { source } = node.srcToken;
    return { valueFrom, to: to - source.length + source.trimEnd().length };
  }
  return { valueFrom, to };
}

/** A map with no braces, as in `[wait: 2]`. */
export const isBarePair = (node: unknown) => isMap(node) && node.flow === true && !node.srcToken;

export const isBlock = (node: unknown) => isCollection(node) && !node.flow;
