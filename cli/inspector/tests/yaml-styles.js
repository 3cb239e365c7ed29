// What the property tests of edits share: the shipped files in many styles, and what must survive.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseAllDocuments, stringify } from "yaml";
import { entryAt, parseFile, rangeOf } from "../src/editor/yaml/parse";

/** @typedef {import("../src/editor/workspace.ts").Address} Address */

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** Each file's path and text. @returns {[string, string][]} */
export const shipped = () =>
  ["examples", "cli/template"]
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => /\.(ya?ml|json)$/.test(path) && !/\b(target|build)\b/.test(path))
    .sort()
    .map((path) => [path, readFileSync(join(root, path), "utf8")]);

/** @param {string} seed */
export function dice(seed) {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
  /** @param {number} count */
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  /** @template T @param {T[]} items */
  const pick = (items) => /** @type {T} */ (items[below(items.length)]);
  return { below, pick };
}

/** Read with none of the editor's code. @param {string} text @returns {unknown[]} */
export const dataOf = (text) =>
  parseAllDocuments(text).map((document) => {
    assert.deepEqual(document.errors, []);
    return document.toJS();
  });

/** @param {string} text */
function commented(text) {
  const lines = text.split("\n").map((line, at) => {
    if (!/\w/.test(line) || line.includes("#") || text.includes(": >")) return line;
    const above = at % 3 === 0 ? `${/^ */.exec(line)?.[0]}# above ${at}\n` : "";
    return above + line + (at % 2 === 0 ? ` # beside ${at}` : "");
  });
  return lines.join("\n");
}

/** A file as it is, and as other people and tools would write it. @param {string} text */
export function stylesOf(text) {
  const data = dataOf(text);
  const main = data.find((one) => Object.hasOwn(Object(one), "root")) ?? data[0];
  /** @param {import("yaml").ToStringOptions} options */
  const restyled = (options) => data.map((one) => stringify(one, options)).join("---\n");
  return Object.entries({
    "as shipped": text,
    "with a mark, CRLF and no last newline": `\uFEFF${commented(text).trimEnd().replace(/\r?\n/g, "\r\n")}`,
    "indented by four": commented(restyled({ indent: 4, lineWidth: 0 })),
    "with lists not indented": restyled({ indentSeq: false, lineWidth: 30 }),
    "in flow style": commented(restyled({ collectionStyle: "flow", lineWidth: 100 })),
    "as JSON": `\uFEFF${JSON.stringify(main, null, "\t").replaceAll("\n", "\r\n")}\r\n`,
    "as one line of JSON": JSON.stringify(main),
  });
}

/** The numbers, from 0, of the lines of a value and its key or dash. @param {string} text @param {Address} address */
export function linesOf(text, address) {
  const range = rangeOf(text, address);
  if (!range) return [];
  const [first = 0, last = 0] = [entryAt(text, address)?.from ?? range.from, range.to].map(
    (offset) => text.slice(0, offset).split("\n").length - 1,
  );
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** @param {string} line */
const commentOn = (line) => /(?:^\uFEFF?|\s)(# (?!no\b).*?)\r?$/.exec(line)?.[1] ?? [];

/**
 * All lines but the `free` ones are still there in order, and so is every comment that is not of
 * the value at `gone`. The file keeps its mark, its line endings, its end and its format.
 * @param {string} before @param {string} after @param {(number | undefined)[]} free @param {Address} [gone]
 */
export function assertKept(before, after, free, gone) {
  const [old = [], now = []] = [before, after].map((text) =>
    text.replace("\uFEFF", "").split(/\r?\n/),
  );
  let next = 0;
  for (const [number, line] of old.entries()) {
    if (free.includes(number) || /^\s*(#|-?\s*$)/.test(line)) continue;
    next = now.indexOf(line, next) + 1;
    assert.ok(next > 0, `line ${number + 1} changed:\n${after}`);
  }
  const lost = gone ? linesOf(before, gone) : [];
  const isComment = (/** @type {number} */ number) => /^\s*#/.test(old[number] ?? "");
  while (typeof gone?.at(-1) === "number" && isComment(Math.min(...lost) - 1))
    lost.push(Math.min(...lost) - 1);
  const depth = (/** @type {number} */ number) => old[number]?.search(/\S/) ?? 0;
  const own = depth(lost[0] ?? 0);
  for (let below = Math.max(...lost) + 1; isComment(below) && depth(below) > own; below++)
    lost.push(below);
  const comments = now.flatMap(commentOn);
  for (const comment of old.filter((_, number) => !lost.includes(number)).flatMap(commentOn))
    assert.ok(
      comments.some((one) => one.includes(comment)),
      `${comment} was lost:\n${after}`,
    );
  /** @param {string} text */
  const manner = (text) => ({
    hasMark: text.lastIndexOf("\uFEFF"),
    endsLine: text.endsWith("\n"),
    hasCrlf: text.includes("\r\n"),
    isMixed: text.includes("\r\n") && /[^\r]\n/.test(text),
    isJson: parseFile(text).isJson,
  });
  assert.deepEqual(manner(after), manner(before));
}
