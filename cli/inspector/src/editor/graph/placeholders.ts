/** What a new node is written with, so that it loads as it is wherever that can be had. */

import type { ProjectDocument } from "../workspace";
import { isRecord, valueAt } from "../yaml";
import { listOf, recordOf, type Kind, type Schema } from "./kinds";
import type { Slot, Tree, TreeNode } from "./model";

/** A tree's arguments and keys, each with its declaration. */
export function keysOf({ text, document }: Tree): Map<string, unknown> {
  const declared = ["arguments", "blackboard"].map((part) => valueAt(text, [document, part]));
  return new Map(declared.flatMap((keys) => Object.entries(recordOf(keys))));
}

export const typeOf = (declaration: unknown): unknown =>
  isRecord(declaration) ? (declaration.type ?? declaration.enum) : declaration;

const UNAMBIGUOUS = "bool int float point points actor actors place route".split(" ");

/** For the other types a bare word may be read as a constant. */
export const reference = (key: string, type: unknown) =>
  UNAMBIGUOUS.includes(String(type)) ? key : `$${key}`;

export function unusedName(stem: string, taken: Iterable<unknown>): string {
  const names = new Set(taken);
  let name = stem;
  for (let count = 2; names.has(name); count++) name = `${stem}_${count}`;
  return name;
}

/** A value of the switch's key that has no case yet. */
export function freeCase(tree: Tree, node: TreeNode, slot: Slot): string {
  const taken = Object.keys(recordOf(valueAt(tree.text, slot.address)));
  const key = String(valueAt(tree.text, [...node.kindAddress, "key"])).replace(/^\$/, "");
  const type = typeOf(keysOf(tree).get(key));
  const counting = [...Array(taken.length + 1).keys()];
  const named = tree.library.named("enum").find(({ name }) => name === type);
  const choices = listOf(named ? tree.library.dataOf(named).values : type);
  const values = type === "bool" ? [true, false] : type === "int" ? counting : choices;
  return values.map(String).find((value) => !taken.includes(value)) ?? unusedName("case", taken);
}

const CONSTANTS: Record<string, unknown> = {
  bool: true,
  int: 1,
  float: 1,
  condition: true,
  actor: "self",
  point: [0, 0, 0],
  place: [0, 0, 0],
  assignments: {},
  boolean: true,
  integer: 1,
  number: 1,
  array: [],
  object: {},
};

/** The parameters that name another document, by the node's name and their own. */
const DOCUMENTS: Record<string, string> = {
  "query.run": "query",
  "check_point.run": "query",
  "cover.query": "query",
  "use.object": "object",
  "perceive.mapping": "mapping",
};

function keyOfType(tree: Tree, type: unknown): string | undefined {
  const fits = (own: unknown) =>
    type === "any" || own === type || (type === "place" && (own === "point" || own === "actor"));
  return [...keysOf(tree)].find(([, declaration]) => fits(typeOf(declaration)))?.[0];
}

function placeholder(tree: Tree, name: string, schema: unknown): unknown {
  const forms = tree.kinds.formsOf(schema);
  const typed = forms.find((form) => "x-key-type" in form);
  const type = typed?.["x-key-type"];
  const choice = forms.map((form) => form.const ?? listOf(form.enum)[0]).find((one) => one);
  if (typed?.["x-direction"] === "out")
    return keyOfType(tree, name === "into" && type === "any" ? "point" : type) ?? name;
  if (["actor", "point", "place", "route", "any"].includes(String(type)))
    return keyOfType(tree, type) ?? CONSTANTS[String(type)] ?? name;
  const plain = forms.flatMap((form) => form.type ?? [])[0];
  return choice ?? CONSTANTS[String(type ?? plain)] ?? name;
}

/** What follows `name:`. It is `undefined` if nothing has to. */
export function parametersOf(tree: Tree, kind: Kind): unknown {
  if (kind.name === "if" || kind.name === "when") return true;
  if (kind.name === "do") return null;
  if (kind.category === "subtree") return kind.name;
  const { properties, required }: Schema = kind.parameters;
  if ("x-key-type" in kind.parameters) return placeholder(tree, kind.name, kind.parameters);
  const names = listOf(required).map(String);
  const values = names.map((name) => {
    const slot = kind.slots.find((slot) => slot.name === name);
    if (slot) return { single: null, list: [], map: {} }[slot.form];
    const [document] = tree.library.named(DOCUMENTS[`${kind.name}.${name}`] ?? "");
    return document?.name ?? placeholder(tree, name, recordOf(properties)[name]);
  });
  if (names.length === 1 && names[0] === kind.shorthand) return values[0];
  if (names.length > 0) return Object.fromEntries(names.map((name, at) => [name, values[at]]));
  if (kind.category !== "decorator") return;
  return kind.shorthand ? {} : true;
}

export const written = (kind: Kind, parameters: unknown) =>
  parameters === undefined ? kind.name : { [kind.name]: parameters };

/** Binds each argument that has no default, to a key of its name or its type if there is one. */
export function subtreeNode(tree: Tree, subtree: ProjectDocument): unknown {
  const keys = keysOf(tree);
  const needed = Object.entries(recordOf(tree.library.dataOf(subtree).arguments)).filter(
    ([name, declaration]) => keys.has(name) || !("default" in recordOf(declaration)),
  );
  const bound = needed.map(([name, declaration]) => {
    const type = typeOf(declaration);
    const key = keys.has(name) ? name : keyOfType(tree, type);
    return [name, key ? reference(key, type) : (CONSTANTS[String(type)] ?? null)];
  });
  return { subtree: subtree.name, with: bound.length > 0 ? Object.fromEntries(bound) : undefined };
}
