/** Finds the names in expressions, by the rules of `bt/src/expr`. */

import type { Scalar } from "yaml";

export interface Word {
  name: string;
  /** Into the expression. */
  at: number;
  role: "read" | "written" | "object";
}

const TOKEN = /'[^']*'|"[^"]*"|\$?[\p{L}\p{N}_.]+|[=!<>:+\-*/]=|\S/gu;
const ASSIGNS = /^[:+\-*/]?=$/;

/**
 * The words that may be keys, and the smart objects that are named.
 * @param valuesOf The values of a key that is an enum. Beside that key, such a word is the value.
 * @param wanted The values of the enum that the whole expression gives, if it gives one.
 */
export function wordsIn(
  text: string,
  valuesOf: (key: string) => string[],
  wanted: string[],
): Word[] {
  const tokens = [...text.matchAll(TOKEN)];
  const words: Word[] = [];
  tokens.forEach(({ 0: token, index }, place) => {
    const near = (offset: number) => tokens[place + offset]?.[0] ?? ";";
    if (/^['"]/.test(token) && near(-2) === "can_use")
      words.push({ name: token.slice(1, -1), at: index + 1, role: "object" });
    if (!/^[$\p{L}_]/u.test(token) || near(1) === "(") return;
    const name = token.replace(/^\$/, "");
    const isWritten = ASSIGNS.test(near(1));
    if (isWritten) wanted = valuesOf(name);
    const isResult = /^([;?:]|:?=)$/.test(near(-1)) && /^[;:]$/.test(near(1));
    const compared = /^[=!]=$/.test(near(-1)) ? valuesOf(near(-2).replace(/^\$/, "")) : [];
    if ((isResult ? wanted : compared).includes(token)) return;
    words.push({
      name,
      at: index + token.length - name.length,
      role: isWritten ? "written" : "read",
    });
  });
  return words;
}

/** The keys in the text of a `log`. */
export const wordsInLog = (text: string): Word[] =>
  [...text.matchAll(/\$\$|\$([\p{L}_][\p{L}\p{N}_]*)/gu)].flatMap(({ 1: name, index }) =>
    name ? [{ name, at: index + 1, role: "read" as const }] : [],
  );

/** One character of a scalar's value, as each style writes it. */
const CHARACTER: Record<string, RegExp> = {
  QUOTE_DOUBLE: /\\u.{4}|\\x.{2}|\\U.{8}|\\[^]|\S/g,
  QUOTE_SINGLE: /''|\S/g,
};

/** Where a stretch of a scalar's value stands in the file, past any quotes, escapes and folds. */
export function rangeWithin(file: string, scalar: Scalar, at: number, length: number) {
  const [start = 0, end = 0] = scalar.range ?? [];
  const [raw, style] = [file.slice(start, end), scalar.type ?? "PLAIN"];
  const skipped = style.startsWith("BLOCK") ? raw.indexOf("\n") : style === "PLAIN" ? 0 : 1;
  const characters = [...raw.slice(skipped).matchAll(CHARACTER[style] ?? /\S/g)].filter(
    ([written]) => !/^\\([ntr\s]|u00(20|0[9aAdD])|x20)$/.test(written),
  );
  const inked = (upTo: number) => (scalar.source ?? "").slice(0, upTo).replace(/\s/g, "").length;
  const [first, last] = [characters[inked(at)], characters[inked(at + length) - 1]];
  if (!first || !last) return undefined;
  return { from: start + skipped + first.index, to: start + skipped + last.index + last[0].length };
}
