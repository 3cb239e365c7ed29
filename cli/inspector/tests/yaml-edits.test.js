// Random edits of every shipped file, in many styles, against a plain model of the data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isCollection } from "yaml";
import * as yaml from "../src/editor/yaml";
import { assertKept, dataOf, dice, linesOf, shipped, stylesOf } from "./yaml-styles.js";

/** @typedef {import("../src/editor/workspace.ts").Address} Address */
/** @typedef {ReturnType<typeof dice>} Dice */
/** @typedef {Record<string | number, unknown>} Holder */

const WORDS = ["plain", "two words", "a, b", "x: y", "# no", "1e3", "true", "", " lead", "it's"];
const ODD = ['"q"', "line\nbreak", "[", "- z", "é𝄞", "null", "*a", "$key", "---", "a #b", "@"];

/** @param {Dice} roll @returns {unknown} */
function randomValue(roll, depth = 0) {
  const some = () => Array.from({ length: roll.below(4) }, () => randomValue(roll, depth + 1));
  const sort = roll.below(depth > 2 ? 3 : 5);
  if (sort < 3) return roll.pick([...WORDS, ...ODD, 0, -2.5, 1e21, true, null]);
  if (sort === 3) return some();
  return Object.fromEntries(some().map((value, at) => [`${roll.pick(WORDS)}${at}`, value]));
}

/** @param {unknown} value @param {Address} address @returns {Address[]} */
function addressesIn(value, address) {
  if (typeof value !== "object" || value === null) return [address];
  const steps = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [address, ...steps.flatMap(([step, part]) => addressesIn(part, [...address, step]))];
}

/** @param {unknown} data @param {(string | number)[]} address */
const at = (data, address) =>
  address.reduce((value, step) => /** @type {Holder} */ (value)[step], data);

/**
 * The lines that may change when an entry comes or goes at `index`: that of the brackets or the
 * key, and in flow style or after a dash the near ends of its neighbours.
 * @param {string} text @param {Address} parent @param {number} index
 */
function seams(text, parent, index) {
  const node = yaml.nodeAt(text, parent);
  if (!isCollection(node)) return linesOf(text, parent);
  const value = /** @type {object} */ (yaml.valueAt(text, parent));
  const steps = Array.isArray(value) ? [...value.keys()] : keysOf(text, parent);
  const lines = (/** @type {number} */ at) => {
    const step = steps[at];
    return step === undefined ? [] : linesOf(text, [...parent, step]);
  };
  const own = linesOf(text, parent);
  const ends = steps.length <= 1 ? [own[0], own[1], own.at(-1)] : [];
  if (!node.flow) return [...ends, ...(index === 0 ? [lines(0)[0], lines(1)[0]] : [])];
  return [...ends, lines(index - 1).at(-1), lines(index)[0], lines(index + 1)[0]];
}

/** In the order of the text. @param {string} text @param {Address} map */
const keysOf = (text, map) =>
  Object.keys(/** @type {object} */ (yaml.valueAt(text, map))).sort(
    (a, b) =>
      Number(yaml.rangeOf(text, [...map, a])?.from) - Number(yaml.rangeOf(text, [...map, b])?.from),
  );

/**
 * Makes one edit of both the text and `data`. `gone` holds the comments that it may take away.
 * @param {string} text @param {unknown[]} data @param {Dice} roll
 * @returns {{ text: string, free?: (number | undefined)[], gone?: Address } | undefined}
 */
function randomEdit(text, data, roll) {
  const all = data.flatMap((document, index) => addressesIn(document, [index]));
  const address = roll.pick(all.filter(({ length }) => length > 1));
  const lists = all.filter((one) => Array.isArray(at(data, one)));
  const parent = yaml.parentOf(address);
  const holder = /** @type {Holder} */ (at(data, parent));
  const step = /** @type {string | number} */ (address.at(-1));
  const index = typeof step === "number" ? step : keysOf(text, parent).indexOf(step);
  const own = linesOf(text, address);
  const value = randomValue(roll);
  const take = () =>
    Array.isArray(holder) ? holder.splice(index, 1) : Reflect.deleteProperty(holder, step);
  switch (roll.below(7)) {
    case 0:
      holder[step] = value;
      return { text: yaml.setValue(text, address, value), free: own, gone: address };
    case 1: {
      if (Array.isArray(holder) || "added" in holder) return;
      const free = seams(text, parent, Object.keys(holder).length);
      holder.added = { deeper: value };
      return { text: yaml.setValue(text, [...parent, "added", "deeper"], value), free };
    }
    case 2: {
      if (address.length === 2 && Object.keys(holder).length < 3) return;
      take();
      const free = [...own, ...seams(text, parent, index)];
      return { text: yaml.removeAt(text, address), free, gone: address };
    }
    case 3: {
      if (lists.length === 0) return;
      const list = roll.pick(lists);
      const items = /** @type {unknown[]} */ (at(data, list));
      const place = roll.below(items.length + 1);
      items.splice(place, 0, value);
      return { text: yaml.insertAt(text, list, place, value), free: seams(text, list, place) };
    }
    case 4: {
      if (lists.length === 0) return;
      const [from, list] = [roll.pick(lists), roll.pick(lists)];
      const [source, items] = /** @type {[unknown[], unknown[]]} */ ([
        at(data, from),
        at(data, list),
      ]);
      const old = roll.below(source.length);
      if (source.length === 0 || yaml.isWithin(list, [...from, old])) return;
      const moved = source.splice(old, 1);
      const place = roll.below(items.length + 1);
      items.splice(place, 0, ...moved);
      const free = [
        linesOf(text, [...from, old]),
        seams(text, from, old),
        seams(text, list, place),
      ];
      if (source === items) free.push(seams(text, list, place + 1));
      return { text: yaml.moveItem(text, [...from, old], list, place), free: free.flat() };
    }
    case 5: {
      const name = roll.pick([...WORDS, ...ODD]);
      if (Array.isArray(holder) || name in holder) return;
      holder[name] = holder[step];
      take();
      return { text: yaml.renameMapKey(text, address, name), free: [own[0]] };
    }
    default:
      if (yaml.parseFile(text).isJson || roll.below(4) > 0) return;
      data.push({ version: 1, value });
      return { text: yaml.appendDocument(text, { version: 1, value }) };
  }
}

const ROUNDS = Number(process.env.FOEMAN_EDIT_ROUNDS ?? 6);

test("random edits change the data as asked, and leave other lines and comments alone", () => {
  let count = 0;
  for (const [path, original] of shipped())
    for (const [style, start] of stylesOf(original)) {
      const roll = dice(`${path} ${style}`);
      let text = start;
      for (let round = 0; round < ROUNDS; round++) {
        const data = dataOf(text);
        try {
          const edit = randomEdit(text, data, roll);
          if (!edit) continue;
          assert.deepEqual(dataOf(edit.text), data);
          assertKept(text, edit.text, edit.free ?? [], edit.gone);
          text = edit.text;
          count++;
        } catch (cause) {
          throw new Error(`${path}, ${style}, round ${round}:\n${text}`, { cause });
        }
      }
    }
  assert.ok(count > 1000);
});

test("setting a value to what it is changes no byte, and an offset leads back to its value", () => {
  for (const [path, original] of shipped().filter((_, index) => index % 8 === 0))
    for (const [, text] of stylesOf(original))
      for (const [index, document] of dataOf(text).entries()) {
        assert.equal(yaml.setValue(text, [index], document), text, path);
        for (const address of addressesIn(document, [index])) {
          const value = yaml.valueAt(text, address);
          const range = yaml.rangeOf(text, address);
          if (typeof value === "object" || !range) continue;
          assert.deepEqual(yaml.addressAt(text, range.from), address, path);
          assert.deepEqual(dataOf(text.slice(range.from, range.to)), [value], path);
        }
      }
});

test("an edit follows the file's own style", () => {
  const list = "steps:\n    # first\n    -   a: 'x' # one\n        b: {c: 1}\n\n    -   z\n";
  assert.equal(
    yaml.moveItem(list, [0, "steps", 0], [0, "steps"], 1),
    "steps:\n    -   z\n\n    # first\n    -   a: 'x' # one\n        b: {c: 1}\n",
  );
  assert.equal(yaml.setValue(list, [0, "steps", 0, "a"], "y"), list.replace("'x'", "'y'"));
  assert.equal(yaml.setValue(list, [0, "more"], { d: 2 }), `${list}more: {d: 2}\n`);
  assert.equal(yaml.setValue("a: [b: 1]", [0, "a", 0, "c"], 2), "a: [{ b: 1, c: 2 }]");
  assert.equal(yaml.removeAt("a: # why\n  - b\n", [0, "a", 0]), "a: [] # why\n");
  assert.equal(yaml.setValue("a: |\n  text\nb: 1\n", [0, "a"], "c"), "a: c\nb: 1\n");
  assert.equal(
    yaml.setValue("a: 1\r\nb: 2\nc: 3\r\n", [0, "d"], 4),
    "a: 1\r\nb: 2\nc: 3\r\nd: 4\r\n",
  );
  assert.equal(yaml.setValue("# new\n", [0, "a", "b"], 1), "# new\na: { b: 1 }\n");
  assert.equal(yaml.removeAt("a: 1\n---\nb: 2\n---\nc: 3\n", [1]), "a: 1\n---\nc: 3\n");
  assert.equal(
    yaml.insertAt('{\n\t"a": [\n\t\t1.0\n\t]\n}', [0, "a"], 1, { b: [] }),
    '{\n\t"a": [\n\t\t1.0,\n\t\t{\n\t\t\t"b": []\n\t\t}\n\t]\n}',
  );
});

test("an edit that cannot be made says why", () => {
  const shared = "a: &x { b: 1 }\nc: *x\n";
  assert.equal(yaml.setValue(shared, [0, "a", "b"], 2), shared.replace("1", "2"));
  assert.throws(() => yaml.setValue(shared, [0, "c", "b"], 2), /anchor `&x`/);
  assert.throws(() => yaml.removeAt(shared, [0, "a"]), /alias from its anchor/);
  assert.throws(() => yaml.setValue("a: 1\nb: [\n", [0, "a"], 2), /Mend the YAML at line/);
  assert.throws(() => yaml.renameMapKey("a: 1\nb: 2\n", [0, "a"], "b"), /already a `b`/);
  assert.throws(() => yaml.moveItem("a: [[1]]", [0, "a", 0], [0, "a", 0], 0), /into itself/);
  assert.throws(() => yaml.insertAt("a: 1", [0, "a"], 0, 2), /`a` is not a list/);
  assert.throws(() => yaml.removeAt("a: 1", [0, "b"]), /nothing at `b`/);
  assert.throws(() => yaml.setValue("a: 1", [0, "a"], NaN), /not a number/);
  assert.throws(() => yaml.appendDocument("{}", {}), /JSON file holds one document/);
});
