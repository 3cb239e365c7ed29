/** The commands that ask something before they edit. */

import { parseFile, Snippet, valueAt } from "../yaml";
import type { Desk } from "./desk";
import { add, changeKind, holdsList, renameCase, wrap, type Edit, type Place } from "./edits";
import { extract, fileFor } from "./extract";
import type { Category, Kind } from "./kinds";
import { addDecorator, addService, setName } from "./layers";
import { isSameDocument } from "./library";
import { isEmpty, type TreeNode } from "./model";
import { parametersOf, subtreeNode, unusedName, written } from "./placeholders";
import type { Choice } from "./question";

const HINT = "Enter adds it. Parameters can follow a colon, as in “wait: 2”.";
const FIRST = ["sequence", "selector", "when", "if"];
const CATEGORIES: Category[] = ["composite", "task", "condition", "subtree"];

/** Each kind as a choice. `edit` gets the typed parameters, or else placeholders. */
function choicesOf(
  desk: Desk,
  verb: string,
  kinds: Kind[],
  edit: (kind: Kind, parameters: unknown) => Edit,
): Choice[] {
  const rank = ({ name, category }: Kind) =>
    FIRST.includes(name) ? FIRST.indexOf(name) - FIRST.length : CATEGORIES.indexOf(category) + 1;
  return kinds
    .toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
    .map((kind) => ({
      ...kind,
      choose: (typed) =>
        desk.apply(`${verb} ${kind.name}`, () =>
          edit(kind, typed ? typedValue(desk, typed) : parametersOf(desk.tree, kind)),
        ),
    }));
}

function typedValue({ tree }: Desk, typed: string): unknown {
  const snippet = new Snippet(typed);
  return parseFile(tree.text).isJson ? valueAt(snippet.text, [0]) : snippet;
}

const kindsIn = ({ tree }: Desk, ...categories: Category[]) =>
  [...tree.kinds.nodes.values()].filter(({ category }) => categories.includes(category));

export function askForNode(desk: Desk, place: Place): void {
  const { tree, document } = desk;
  const subtrees = tree.library.named("tree").filter((one) => !isSameDocument(one, document));
  const where = { before: "before", after: "after", inside: "to" }[place.side];
  desk.ask({
    title: isEmpty(place.node) ? "Add a node" : `Add a node ${where} ${place.node.kind}`,
    hint: HINT,
    choices: [
      ...choicesOf(desk, "Add", kindsIn(desk, ...CATEGORIES), (kind, parameters) =>
        add(tree, place, written(kind, parameters)),
      ),
      ...subtrees.map((subtree) => ({
        name: subtree.name,
        category: "subtree",
        description: `Runs the tree of that name, from ${subtree.path}.`,
        choose: () =>
          desk.apply(`Add ${subtree.name}`, () => add(tree, place, subtreeNode(tree, subtree))),
      })),
    ],
  });
}

export function askForDecorator(desk: Desk, node: TreeNode): void {
  const choices = choicesOf(desk, "Add", kindsIn(desk, "decorator"), (kind, parameters) =>
    addDecorator(desk.tree, node, kind.name, parameters),
  );
  desk.ask({
    title: `Add a decorator to ${node.kind}`,
    hint: HINT.replace("wait", "delay"),
    choices,
  });
}

export function askForService(desk: Desk, node: TreeNode): void {
  const choices = choicesOf(
    desk,
    "Add",
    [...desk.tree.kinds.services.values()],
    (kind, parameters) => addService(desk.tree, node, written(kind, parameters)),
  );
  desk.ask({
    title: `Add a service to ${node.kind}`,
    hint: HINT.replace("wait: 2", "log: hi"),
    choices,
  });
}

export function askForWrapper(desk: Desk, node: TreeNode): void {
  const choices = choicesOf(desk, "Wrap in", kindsIn(desk, "composite"), (kind) =>
    wrap(desk.tree, node, kind, parametersOf(desk.tree, kind)),
  );
  desk.ask({ title: `Wrap ${node.kind} in`, hint: "Its decorators go in with it.", choices });
}

export function askForKind(desk: Desk, node: TreeNode): void {
  const isChildless = node.children.every(isEmpty);
  const kinds = kindsIn(desk, ...CATEGORIES).filter(
    (kind) => kind.name !== node.kind && (isChildless || holdsList(kind.slots)),
  );
  const choices = choicesOf(desk, "Change to", kinds, (kind, parameters) =>
    changeKind(desk.tree, node, kind, written(kind, parameters)),
  );
  desk.ask({ title: `Change ${node.kind} to`, hint: "Its decorators and children stay.", choices });
}

export function askForName(desk: Desk, node: TreeNode): void {
  desk.ask({
    title: "Name",
    hint: "A label for people. Leave it empty for none.",
    initial: node.name,
    answer: (name) => desk.apply("Name a node", () => setName(desk.tree, node, name)),
  });
}

export function askForCase(desk: Desk, node: TreeNode): void {
  desk.ask({
    title: "Value of the case",
    hint: "The node runs while the switch's key has this value.",
    initial: node.label,
    answer(name) {
      if (!name) throw new Error("A case needs a value.");
      desk.apply("Change a case", () => renameCase(desk.tree, node, name));
    },
  });
}

export function askToExtract(desk: Desk, node: TreeNode): void {
  const { workspace, tree, document } = desk;
  const { documents } = workspace.getState();
  const taken = documents.filter(({ kind }) => kind === "tree").map(({ name }) => name);
  const stem = node.name.replace(/\W+/g, "_").replace(/^_|_$/g, "");
  desk.ask({
    title: "Name of the new tree",
    hint: "The branch moves there. The keys that it uses become its arguments.",
    initial: unusedName(stem || `${document.name}_branch`, taken),
    answer(name) {
      if (!/^[a-z_][\w.-]*$/i.test(name))
        throw new Error("Use letters, digits and _, and start with a letter.");
      if (taken.includes(name)) throw new Error(`There is already a tree \`${name}\`.`);
      const file = fileFor(tree, document.path, name);
      const isNewFile = file !== document.path;
      if (isNewFile && workspace.getState().texts.has(file))
        throw new Error(`There is already a file ${file}.`);
      desk.apply(`Extract ${name}`, () => extract(tree, document.path, node, name));
      if (isNewFile)
        workspace.notify(`The tree is in the new file ${file}, which must be loaded too.`);
    },
  });
}
