/** Makes a branch a tree of its own, and runs that in its place. */

import type { Path } from "../protocol";
import { appendDocument, isRecord, parseFile, printed, setValue, Snippet, valueAt } from "../yaml";
import { outerKeys, type Edit } from "./edits";
import type { Tree, TreeNode } from "./model";
import { keysOf, reference, typeOf } from "./placeholders";

/** These read and write a tree's keys by name, from their own documents. */
const KINDS_WITH_KEYS = ["query", "mapping"];

function addWords(value: unknown, words: Set<string>, seen = new Set<unknown>()): void {
  if (typeof value === "string") {
    // A whole name may have dots and dashes, and a key inside an expression has none.
    for (const word of [value, ...value.split(/\W+/)]) words.add(word);
  } else if (typeof value === "object" && value !== null && !seen.has(value)) {
    seen.add(value);
    for (const part of Object.entries(value).flat()) addWords(part, words, seen);
  }
}

/** It errs towards too many, since a key that is passed in and not used changes nothing. */
function keysUsed(tree: Tree, branch: unknown): [string, unknown][] {
  const own = new Set<string>();
  addWords(branch, own);
  const words = new Set(own);
  for (const document of KINDS_WITH_KEYS.flatMap((kind) => tree.library.named(kind)))
    if (own.has(document.name) || (document.kind === "query" && own.has("by_role")))
      addWords(tree.library.dataOf(document), words);
  return [...keysOf(tree)].filter(([key]) => words.has(key));
}

/** The default and the sharing are those of the key that it is bound to. */
function asArgument(declaration: unknown): unknown {
  if (!isRecord(declaration)) return declaration;
  const { type, enum: choices, description } = declaration;
  return type !== undefined && description === undefined
    ? type
    : { type, enum: choices, description };
}

/** A JSON file holds one document, so from there the new tree goes to a file beside it. */
export const fileFor = (tree: Tree, path: Path, name: string): Path =>
  parseFile(tree.text).isJson ? `${path.slice(0, path.lastIndexOf("/") + 1)}${name}.json` : path;

export function extract(tree: Tree, path: Path, node: TreeNode, name: string): Edit {
  const { outer, inner } = outerKeys(tree.text, node, ["name", "id"]);
  const keys = keysUsed(tree, valueAt(inner.text, [0]));
  const mapped = (change: (key: string, declaration: unknown) => unknown) =>
    keys.length > 0 ? Object.fromEntries(keys.map(([k, d]) => [k, change(k, d)])) : undefined;
  const call = { ...outer, subtree: name, with: mapped((key, d) => reference(key, typeOf(d))) };
  const declared = mapped((_, declaration) => asArgument(declaration));
  const document = { version: 1, tree: name, arguments: declared, root: inner };
  const text = setValue(tree.text, node.address, asWritten(call, tree));
  const file = fileFor(tree, path, name);
  if (file === path) return { text: appendDocument(text, document), address: node.address };
  const data = { ...document, root: valueAt(inner.text, [0]) };
  return { text, address: node.address, newFiles: { [file]: printed(data, text) } };
}

/** As a snippet it replaces the old node whole, where plain data would be merged into it. */
const asWritten = (value: unknown, { text }: Tree) => new Snippet(printed(value, text));
