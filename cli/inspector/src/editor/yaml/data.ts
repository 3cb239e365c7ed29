/** Edits of plain data, which say what an edit of the text must come to. */

import { isAlias, isMap, isScalar, isSeq } from "yaml";
import { entriesOf } from "./entries";
import { Snippet } from "./snippet";

export type Steps = readonly (string | number)[];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  !(value instanceof Snippet);

/** An alias stays a name here, so that what it stands for can be edited. */
export function dataOfNode(node: unknown): unknown {
  if (isAlias(node)) return Symbol.for(node.source);
  if (isSeq(node)) return node.items.map(dataOfNode);
  if (isMap(node))
    return Object.fromEntries(entriesOf(node).map(({ step, node }) => [step, dataOfNode(node)]));
  return isScalar(node) ? node.value : null;
}

/** The members of a map that are written. One that is `undefined` is left out, as in JSON. */
export const members = (value: Record<string, unknown>) =>
  Object.entries(value).filter(([, member]) => member !== undefined);

export function dataOf(value: unknown): unknown {
  if (value instanceof Snippet) return dataOfNode(value.node);
  if (Array.isArray(value)) return value.map(dataOf);
  if (!isRecord(value)) return value ?? null;
  return Object.fromEntries(members(value).map(([key, member]) => [key, dataOf(member)]));
}

export function holdsSnippet(value: unknown): boolean {
  if (value instanceof Snippet) return true;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsSnippet);
}

export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isRecord(a) || !isRecord(b)) return a === b || Object.is(a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]))
  );
}

/** A copy with one value changed. To change it to `undefined` removes it. */
export function updated(data: unknown, steps: Steps, change: (old: unknown) => unknown): unknown {
  const [step, ...rest] = steps;
  if (step === undefined) return change(data);
  if (Array.isArray(data)) {
    const item = updated(data[Number(step)], rest, change);
    return data.toSpliced(Number(step), 1, ...(item === undefined ? [] : [item]));
  }
  const map = isRecord(data) ? data : {};
  const member = updated(Object.hasOwn(map, step) ? map[step] : undefined, rest, change);
  return Object.fromEntries(members({ ...map, [step]: member }));
}
