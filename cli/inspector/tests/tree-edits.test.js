// The graph's edits of a tree, on its text alone: at random against a plain model, and by the program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { copy, duplicate, paste } from "../src/editor/graph/clipboard";
import * as edits from "../src/editor/graph/edits";
import { extract } from "../src/editor/graph/extract";
import { identify } from "../src/editor/graph/identity";
import { kindsOf, recordOf } from "../src/editor/graph/kinds";
import * as layers from "../src/editor/graph/layers";
import { placesOf, runningIn } from "../src/editor/graph/marks";
import { isEmpty, partAt, readTree } from "../src/editor/graph/model";
import { parametersOf, written } from "../src/editor/graph/placeholders";
import { documentsIn } from "../src/editor/project/documents";
import { valueAt } from "../src/editor/yaml";
import { assertKept, dataOf, dice, linesOf, root, shipped, stylesOf } from "./yaml-styles.js";

/** @typedef {import("../src/editor/graph/model.ts").Tree} Tree */
/** @typedef {import("../src/editor/graph/model.ts").TreeNode} TreeNode */
/** @typedef {{ says: string, rows: string[], isOff: boolean, children: Shape[] }} Shape */

const program = process.env.FOEMAN ?? join(root, "target/debug/foeman");
const scratch = mkdtempSync(join(tmpdir(), "foeman-"));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string[]} words */
const foeman = (...words) => execFileSync(program, words, { encoding: "utf8", maxBuffer: 1e8 });
const kinds = kindsOf(JSON.parse(foeman("schema")));
const files = new Map(shipped());
const documents = [...files].flatMap(([path, text]) => documentsIn(path, text));

/** @type {import("../src/editor/graph/library.ts").Library} */
const library = {
  named: (kind) => documents.filter((one) => one.kind === kind),
  dataOf: ({ path, index }) => recordOf(valueAt(files.get(path) ?? "", [index])),
};

/** @param {string} text */
const treeOf = (text, index = 0) => readTree(text, index, kinds, library);

/** @template T @param {T | undefined} value */
function some(value) {
  assert.ok(value !== undefined);
  return value;
}

/** Weights and scores are left out, since they come and go with the parent. */
function shapeOf(/** @type {TreeNode} */ node, /** @type {Map<TreeNode, Shape>} */ all) {
  const rows = node.rows.filter(({ sort }) => sort !== "edge");
  /** @type {Shape} */
  const shape = {
    says: [node.kind, node.name, node.subtree, node.summary].join("|"),
    rows: rows.map(({ name, summary }) => `${name} ${summary}`).sort(),
    isOff: node.isDisabled,
    children: node.children.filter((one) => !isEmpty(one)).map((one) => shapeOf(one, all)),
  };
  all.set(node, shape);
  return shape;
}

/** @param {string} kind @param {Shape[]} children @returns {Shape} */
const plain = (kind, children = []) => ({ says: `${kind}|||`, rows: [], isOff: false, children });

/**
 * Makes one edit of both the text and the shapes. `near` holds the nodes whose lines may change.
 * @param {Tree} tree @param {Map<TreeNode, Shape>} shapes @param {ReturnType<typeof dice>} roll
 * @returns {{ text: string, near: TreeNode[], gone?: TreeNode["address"] } | undefined}
 */
function randomEdit(tree, shapes, roll) {
  const nodes = tree.nodes.filter((node) => !isEmpty(node));
  const listed = nodes.filter(({ slot }) => slot.form === "list");
  if (listed.length < 2) return;
  const [node, target, any] = [roll.pick(listed), roll.pick(listed), roll.pick(nodes)];
  const shapeAt = (/** @type {TreeNode | undefined} */ one) => some(shapes.get(some(one)));
  const [shape, siblings] = [shapeAt(node), shapeAt(node.parent).children];
  /** @type {import("../src/editor/graph/edits.ts").Place} */
  const place = { node: target, side: roll.pick(["before", "after", "inside"]) };
  if (place.side === "inside" && !edits.holdsList(target.slots)) place.side = "after";
  const holder = place.side === "inside" ? target : some(target.parent);
  const put = (/** @type {Shape} */ one) => {
    const list = shapeAt(holder).children;
    const beside = list.indexOf(shapeAt(target)) + (place.side === "after" ? 1 : 0);
    list.splice(place.side === "inside" ? list.length : beside, 0, one);
  };
  const take = () => siblings.splice(siblings.indexOf(shape), 1);
  const parent = some(node.parent);
  switch (roll.below(9)) {
    case 0:
      put(plain("succeed"));
      return { ...edits.add(tree, place, "succeed"), near: [holder] };
    case 1:
      take();
      return { ...edits.remove(tree, node), near: [parent], gone: node.address };
    case 2:
      if (!edits.canMove(node, place)) return;
      take();
      put(shape);
      return { ...edits.move(tree, node, place), near: [parent, holder] };
    case 3:
      put(structuredClone(shape));
      return { ...paste(tree, place, copy(tree, { node })), near: [holder] };
    case 4: {
      const [kind, inner] = [some(kinds.nodes.get(roll.pick(["race", "if_else"]))), shapeAt(any)];
      Object.assign(inner, plain(kind.name, [{ ...inner, isOff: false }]), { isOff: inner.isOff });
      return {
        ...edits.wrap(tree, any, kind, parametersOf(tree, kind)),
        near: [any.parent ?? any],
      };
    }
    case 5:
      shape.isOff = !shape.isOff;
      return { ...layers.toggleDisabled(tree, node), near: [parent] };
    case 6:
      if (any.rows.some(({ name }) => name === "delay")) return;
      shapeAt(any).rows = [...shapeAt(any).rows, "delay 2"].sort();
      return { ...layers.addDecorator(tree, any, "delay", 2), near: [any.parent ?? any] };
    case 7:
      shapeAt(any).rows = [...shapeAt(any).rows, "log a, b"].sort();
      return { ...layers.addService(tree, any, { log: "a, b" }), near: [any.parent ?? any] };
    default: {
      const row = roll.pick(any.rows);
      if (!row || row.sort === "edge") return;
      const { rows } = shapeAt(any);
      rows.splice(rows.indexOf(`${row.name} ${row.summary}`), 1);
      return { ...layers.removeRow(tree, any, row), near: [any], gone: any.address };
    }
  }
}

test("random edits of every shipped tree give the tree that was asked for, and keep the rest", () => {
  let count = 0;
  for (const [path, original] of files)
    for (const [style, start] of original.includes("root:") ? stylesOf(original) : []) {
      const roll = dice(`${path} ${style}`);
      const trees = documentsIn(path, start).filter(({ kind }) => kind === "tree");
      let text = start;
      for (let round = 0; round < Number(process.env.FOEMAN_EDIT_ROUNDS ?? 6); round++) {
        const tree = treeOf(text, roll.pick(trees).index);
        const shapes = new Map();
        const model = shapeOf(tree.root, shapes);
        try {
          const edit = randomEdit(tree, shapes, roll);
          if (!edit) continue;
          assert.deepEqual(shapeOf(treeOf(edit.text, tree.document).root, new Map()), model);
          const free = edit.near.flatMap(({ address }) => linesOf(text, address));
          assertKept(text, edit.text, free, edit.gone);
          text = edit.text;
          count++;
        } catch (cause) {
          throw new Error(`${path}, ${style}, round ${round}:\n${text}`, { cause });
        }
      }
    }
  assert.ok(count > 300);
});

test("a scene plays the same after any of its branches is extracted", () => {
  cpSync(join(root, "examples"), join(scratch, "examples"), { recursive: true });
  for (const name of ["melee", "siege", "squad", "stealth"]) {
    const folder = `examples/${name}`;
    const play = () => {
      const events = join(scratch, "events.jsonl");
      spawnSync(program, ["run", join(scratch, folder, "scene.yaml"), "--events", events]);
      const lines = readFileSync(events, "utf8");
      rmSync(events);
      return lines;
    };
    const before = play();
    let count = 0;
    for (const { path, index } of library
      .named("tree")
      .filter((one) => dirname(one.path) === folder)) {
      let text = readFileSync(join(scratch, path), "utf8");
      // From the last to the first, so that each extraction takes in those below it.
      for (const { address } of treeOf(text, index)
        .nodes.filter((one) => !isEmpty(one))
        .reverse()) {
        const tree = treeOf(text, index);
        text = extract(tree, path, some(partAt(tree, address)).node, `part_${count++}`).text;
      }
      writeFileSync(join(scratch, path), text);
    }
    assert.match(foeman("check", join(scratch, folder, "scene.yaml")), /^1 file is sound\n$/);
    assert.ok(count > 10 && before.length > 1000, `${name} ${count} ${before.length}`);
    assert.equal(play(), before, name);
  }
});

test("every kind in the palette loads as it is added, or says only what the designer must give", () => {
  const start =
    "version: 1\ntree: t\nblackboard: { foe: actor, spot: point, beat: route }\nroot: [idle]\n";
  const tree = treeOf(start);
  const node = some(tree.root.children[0]);
  const texts = [...kinds.nodes.values(), ...kinds.services.values()].map((kind, index) => {
    const parameters = parametersOf(tree, kind);
    const { text } =
      kind.category === "decorator"
        ? layers.addDecorator(tree, node, kind.name, parameters)
        : kind.category === "service"
          ? layers.addService(tree, node, written(kind, parameters))
          : kind.category === "composite"
            ? edits.wrap(tree, node, kind, parameters)
            : edits.add(tree, { node, side: "before" }, written(kind, parameters));
    return text.replace("tree: t", `tree: t${index}`);
  });
  const file = join(scratch, "kinds.yaml");
  writeFileSync(file, texts.join("---\n"));
  const { stdout, stderr } = spawnSync(program, ["check", file], { encoding: "utf8" });
  const errors = [...(stdout + stderr).matchAll(/error: (.*)/g)].map(([, message]) => message);
  assert.ok(texts.length > 80 && errors.length > 0);
  const toGive = /^unknown (query|mapping|object|tree|influence layer) |` needs |found nothing$/;
  assert.deepEqual(
    errors.filter((message) => !toGive.test(String(message))),
    [],
  );
});

const HEAD = "version: 1\ntree: t\nroot:\n";

/**
 * @param {string} root @param {(string | number)[]} steps
 * @param {(tree: Tree, node: TreeNode) => { text: string }} edit
 */
function edited(root, steps, edit) {
  const tree = treeOf(HEAD + root);
  return edit(tree, some(partAt(tree, [0, "root", ...steps])).node).text.slice(HEAD.length);
}

test("a weight stays outside a wrapper, and comes and goes with the kind of parent", () => {
  const weighted = "  random_selector:\n    - weight: 3 # often\n      wait: 2\n";
  const [race, utility] = [some(kinds.nodes.get("race")), some(kinds.nodes.get("utility"))];
  assert.equal(
    edited(weighted, ["random_selector", 0], (tree, node) => edits.wrap(tree, node, race, [])),
    "  random_selector:\n    - weight: 3 # often\n      race:\n        - wait: 2\n",
  );
  assert.equal(
    edited(weighted, [], (tree, node) => edits.changeKind(tree, node, utility, { utility: [] })),
    "  utility:\n    - score: 1\n      wait: 2\n",
  );
});

test("disabling a node and enabling it again changes no byte", () => {
  const list = "  - idle # rest\n  - wait: 1\n  - name: n\n    selector: [fail]\n";
  for (const index of [0, 1, 2]) {
    const off = edited(list, [index], layers.toggleDisabled);
    assert.equal(recordOf(valueAt(HEAD + off, [0, "root", index])).disabled, true);
    assert.equal(edited(off, [index], layers.toggleDisabled), list);
  }
});

test("named children leave sockets, change places, and become a sequence with a sibling", () => {
  const branch = "  if_else:\n    test: fail\n    then: idle\n    else: succeed\n";
  const at = (/** @type {string} */ name) => ["if_else", name];
  assert.equal(edited(branch, at("then"), edits.remove), branch.replace("idle", "null"));
  assert.equal(edited(branch, at("else"), edits.remove), branch.replace("    else: succeed\n", ""));
  assert.deepEqual(dataOf(edited(branch, at("then"), (tree, node) => edits.nudge(tree, node, 1))), [
    { if_else: { test: "fail", then: "succeed", else: "idle" } },
  ]);
  assert.equal(
    edited(branch, at("else"), (tree, node) =>
      edits.move(tree, node, { node: some(tree.root.children[1]), side: "before" }),
    ),
    "  if_else:\n    test: fail\n    then:\n      sequence:\n        - succeed\n        - idle\n",
  );
});

test("a copy gets an id of its own, and text that is no node is not pasted", () => {
  const list = "  - id: a\n    wait: 1\n";
  const twice = edited(list, [0], (tree, node) => duplicate(tree, { node }));
  assert.equal(twice, `${list}  - id: a_2\n    wait: 1\n`);
  for (const text of ["some words", "", "a: [", "version: 1\ntree: x", "- milk\n- eggs"])
    assert.throws(
      () => edited(list, [0], (tree, node) => paste(tree, { node, side: "after" }, text)),
      /holds no|not valid YAML/,
    );
});

test("a node is known again after others are put before it and it is edited", () => {
  const before = identify(treeOf(`${HEAD}  - race: [idle]\n  - selector: [fail]\n`), undefined);
  const text = `${HEAD}  - idle\n  - race: [idle]\n  - selector: [fail, succeed]\n`;
  const ids = (/** @type {Tree} */ { root }) => root.children.map(({ id }) => id);
  assert.deepEqual(ids(identify(treeOf(text), before)).slice(1), ids(before));
});

test("nodes on one line are told apart by the columns that the program gives them", () => {
  const texts = {
    "line.yaml": "\uFEFF{ version: 1, tree: t, root: { name: é𝄞, race: [idle, do: lost, fail] } }",
    "line.json": '{"version":1,"tree":"t","root":{"race":["idle",{"lost":1},"fail"]}}',
  };
  for (const [name, text] of Object.entries(texts)) {
    writeFileSync(join(scratch, name), text);
    const said = spawnSync(program, ["check", name], { cwd: scratch, encoding: "utf8" });
    const place = some(/line\.\w+:\d+:\d+/.exec(said.stdout + said.stderr)?.[0]);
    const tree = treeOf(text);
    const places = placesOf(tree, `enemies/${name}`);
    const lit = (/** @type {string[]} */ running) =>
      [...runningIn(places, new Set(running))].map(({ kind }) => kind);
    assert.deepEqual(lit([...some(places.get(tree.root)), place]), ["race", "lost"]);
    assert.deepEqual(lit([place]), []);
  }
});
