/** Reads a file's exact text, and finds values in it by address or by offset. */

import { isCollection, isMap, isSeq, parseAllDocuments } from "yaml";
import type { Document, ParsedNode } from "yaml";
import type { Address } from "../workspace";
import { entriesOf, type Entry } from "./entries";

/** Offsets into the exact text. `to` is one past the end. */
export interface Range {
  from: number;
  to: number;
}

export interface SyntaxFault extends Range {
  message: string;
}

export interface ParsedDocument extends Range {
  /** Plain data, which callers share and must not change. With errors it is a best guess. */
  value: unknown;
  errors: SyntaxFault[];
  syntax: Document.Parsed;
}

export interface ParsedFile {
  documents: ParsedDocument[];
  /** Those of all the documents. */
  errors: SyntaxFault[];
  isJson: boolean;
}

/** How many characters the cached texts may add up to. */
const CACHE_SIZE = 600_000;
const cache = new Map<string, ParsedFile>();
let cached = 0;

export function parseFile(text: string): ParsedFile {
  const known = cache.get(text);
  if (known) cache.delete(text);
  else cached += text.length;
  const file = known ?? read(text);
  cache.set(text, file);
  for (const oldest of cache.keys()) {
    if (cached <= CACHE_SIZE || cache.size <= 4) break;
    cache.delete(oldest);
    cached -= oldest.length;
  }
  return file;
}

function read(text: string): ParsedFile {
  const options = { keepSourceTokens: true, stringKeys: true, prettyErrors: false };
  const documents = parseAllDocuments(text, options).map((syntax): ParsedDocument => {
    const [from, , to] = syntax.range;
    const errors = syntax.errors.map(({ pos, message }) => ({ from: pos[0], to: pos[1], message }));
    let value: unknown;
    try {
      value = syntax.toJS({ maxAliasCount: 10_000 });
    } catch (error) {
      errors.push({ from, to: from, message: (error as Error).message });
    }
    return { from, to, value, errors, syntax };
  });
  return { documents, errors: documents.flatMap(({ errors }) => errors), isJson: isJson(text) };
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ""));
    return true;
  } catch {
    return false;
  }
}

/** `undefined` if nothing is there. */
export function valueAt(text: string, [document, ...steps]: Address): unknown {
  let value = parseFile(text).documents[document]?.value;
  for (const step of steps) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return;
    if (Array.isArray(value) && typeof step !== "number") return;
    value = (value as Record<string | number, unknown>)[step];
  }
  return value;
}

export function entryIn(node: unknown, step: string | number): Entry | undefined {
  if (isSeq(node)) return typeof step === "number" ? entriesOf(node)[step] : undefined;
  return isMap(node) ? entriesOf(node).find((entry) => entry.step === String(step)) : undefined;
}

/** The entries that lead to an address, as far as they exist. */
export function trail(text: string, [document, ...steps]: Address): Entry[] {
  const entries = [];
  let node: unknown = parseFile(text).documents[document]?.syntax.contents;
  for (const step of steps) {
    const entry = entryIn(node, step);
    if (!entry) break;
    entries.push(entry);
    node = entry.node;
  }
  return entries;
}

export function entryAt(text: string, address: Address): Entry | undefined {
  return trail(text, address)[address.length - 2];
}

export function nodeAt(text: string, address: Address): ParsedNode | undefined {
  if (address.length > 1) return entryAt(text, address)?.node ?? undefined;
  return parseFile(text).documents[address[0]]?.syntax.contents ?? undefined;
}

/** Where a value is written, without comments around it. `key` is given for a value in a map. */
export function rangeOf(text: string, address: Address): (Range & { key?: Range }) | undefined {
  if (address.length === 1) {
    const root = nodeAt(text, address);
    if (!root) return;
    const last = isCollection(root) && !root.flow ? entriesOf(root).at(-1) : undefined;
    return { from: root.range[0], to: last?.to ?? root.range[1] };
  }
  const entry = entryAt(text, address);
  return entry && { from: entry.valueFrom, to: entry.to, ...(entry.key && { key: entry.key }) };
}

/** The innermost value at an offset. A key, a dash and the rest of their lines count as theirs. */
export function addressAt(text: string, offset: number): Address | undefined {
  const { documents } = parseFile(text);
  if (documents.length === 0) return;
  const index = Math.max(
    documents.findLastIndex(({ from }) => from <= offset),
    0,
  );
  const address: Address = [index];
  let node: unknown = documents[index]?.syntax.contents;
  const isOnLine = (from: number, to: number) => !text.slice(from, to).includes("\n");
  while (isCollection(node)) {
    const entries = entriesOf(node);
    const entry = node.flow
      ? entries.find(({ from, to }) => from <= offset && offset <= to)
      : entries.find(
          ({ from, to }) =>
            (from <= offset || /^ *$/.test(text.slice(offset, from))) &&
            (offset <= to || isOnLine(to, offset)),
        );
    if (!entry) break;
    address.push(entry.step);
    node = entry.node;
  }
  return address;
}
