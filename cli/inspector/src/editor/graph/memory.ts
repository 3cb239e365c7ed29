/** What the panel keeps of each tree while it shows another. None of it is written to a file. */

import type { Viewport } from "@xyflow/react";
import type { ProjectDocument } from "../workspace";
import { parseFile } from "../yaml";
import { identify } from "./identity";
import type { Kinds } from "./kinds";
import type { Library } from "./library";
import { readTree, type Tree } from "./model";

export interface Memory {
  /** The last that could be read. */
  tree?: Tree;
  /** The ids of the nodes that are folded. */
  folded: ReadonlySet<string>;
  viewport?: Viewport;
  isPlacedByHand?: boolean;
}

const memories = new Map<string, Memory>();

export function memoryOf({ path, name }: ProjectDocument): Memory {
  const key = `${path}\n${name}`;
  const memory = memories.get(key) ?? { folded: new Set() };
  memories.set(key, memory);
  return memory;
}

/** Reads the tree, unless its text has an error. Then it gives that, and the last good tree. */
export function reread(
  memory: Memory,
  text: string,
  index: number,
  kinds: Kinds,
  library: Library,
) {
  const error = parseFile(text).documents[index]?.errors[0];
  const old = memory.tree;
  if (!error && (old?.text !== text || old.kinds !== kinds || old.document !== index))
    memory.tree = identify(readTree(text, index, kinds, library), old);
  const fault = error && { ...error, line: text.slice(0, error.from).split("\n").length };
  return { tree: memory.tree, fault };
}
