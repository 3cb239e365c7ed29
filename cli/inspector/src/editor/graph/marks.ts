/** What is shown on the cards besides the tree itself: problems, what runs, and search hits. */

import type { Path, Problem } from "../protocol";
import type { Address } from "../workspace";
import { addressAt, rangeOf, valueAt } from "../yaml";
import { recordOf } from "./kinds";
import { isEmpty, partAt, type Row, type Tree, type TreeNode } from "./model";

function lineStarts(text: string): number[] {
  const first = text.startsWith("\uFEFF") ? 1 : 0;
  return [first, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
}

export interface PlacedProblem {
  problem: Problem;
  row: Row | undefined;
}

export function problemsOn(
  tree: Tree,
  path: Path,
  problems: readonly Problem[],
): Map<TreeNode, PlacedProblem[]> {
  const placed = new Map<TreeNode, PlacedProblem[]>();
  const starts = lineStarts(tree.text);
  for (const problem of problems.filter((problem) => problem.path === path)) {
    const [line, column] = problem.from;
    const start = starts[line - 1];
    if (start === undefined) continue;
    const before = [...tree.text.slice(start, starts[line])].slice(0, column - 1).join("");
    const address = addressAt(tree.text, start + before.length);
    const part = address && partAt(tree, address);
    if (part) placed.set(part.node, [...(placed.get(part.node) ?? []), { problem, row: part.row }]);
  }
  return placed;
}

/** For each node, where its kind and its rows are written, as `Activity` says it. */
export function placesOf(tree: Tree, path: Path): Map<TreeNode, string[]> {
  const { text } = tree;
  const file = path.slice(path.lastIndexOf("/") + 1);
  const starts = lineStarts(text);
  const placeOf = (address: Address) => {
    const range = rangeOf(text, address);
    // What follows `do` is placed where it stands, and any other kind at its key.
    const offset = (address.at(-1) !== "do" && range?.key?.from) || range?.from;
    if (offset === undefined) return [];
    const line = starts.findLastIndex((start) => start <= offset);
    return `${file}:${line + 1}:${[...text.slice(starts[line], offset)].length + 1}`;
  };
  const addressesOf = ({ kindAddress, rows }: TreeNode): Address[] => [
    kindAddress,
    ...rows.map(({ address, name }): Address =>
      name in recordOf(valueAt(text, address)) ? [...address, name] : address,
    ),
  ];
  return new Map(tree.nodes.map((node) => [node, addressesOf(node).flatMap(placeOf)]));
}

/**
 * A node runs only below nodes that run, which rules out a like place in another file of the same
 * name. Without columns, all the nodes on a line are taken to run.
 */
export function runningIn(places: Map<TreeNode, string[]>, running: ReadonlySet<string>) {
  const hasColumns = [...running].some((place) => /:\d+:\d+$/.test(place));
  const isListed = (place: string) => running.has(hasColumns ? place : place.replace(/:\d+$/, ""));
  const from = (node: TreeNode): TreeNode[] => {
    const isOwn = places.get(node)?.some(isListed);
    // A `do` with no decorators is not itself a node of the running tree.
    const below = isOwn || node.kind === "do" ? node.children.flatMap(from) : [];
    return isOwn || below.length > 0 ? [node, ...below] : [];
  };
  return new Set([...places.keys()].slice(0, 1).flatMap(from));
}

/** The nodes whose cards hold every word. */
export function search({ nodes }: Tree, query: string): TreeNode[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  return nodes.filter((node) => {
    const rows = node.rows.flatMap(({ name, summary }) => [name, summary]);
    const shown = [node.label, node.name, node.kind, node.subtree, node.summary, ...rows];
    const text = shown.join(" ").toLowerCase();
    return !isEmpty(node) && words.every((word) => text.includes(word));
  });
}
