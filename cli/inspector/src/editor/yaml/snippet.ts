/** A value together with the way that it was written. */

import { Lexer } from "yaml";
import type { ParsedNode } from "yaml";
import type { Address } from "../workspace";
import { isBlock, type Entry } from "./entries";
import { bottomOf, column, isComment, leadingSpace, lineAt, lineEnd } from "./lines";
import { startsLine, topOf, unhang } from "./lines";
import { entryAt, parseFile } from "./parse";

/** It may stand for a value, or for a part of one, in any edit. Comments and quotes are kept. */
export class Snippet {
  readonly node: ParsedNode;
  /** The comment lines before the value. */
  readonly above: string[];
  /** The rest, from the value on. */
  readonly body: string;
  /** The text that the ranges of `node` refer to. */
  readonly text: string;

  constructor(written: string) {
    const lines = written.replace(/^\uFEFF/, "").split(/\r?\n/);
    const first = lines.findIndex((line) => line.trim() !== "" && !isComment(line));
    if (first < 0) throw new Error("The text holds no value.");
    const rest = lines.slice(first).join("\n");
    this.above = lines.slice(0, first).flatMap((line) => line.trim() || []);
    this.body = unhang(rest, leadingSpace(rest).length).trim();
    this.text = [...this.above, this.body, ""].join("\n");
    const { documents, errors } = parseFile(this.text);
    const node = documents[0]?.syntax.contents;
    if (errors[0]) throw new Error(`The text is not valid YAML: ${errors[0].message}`);
    if (!node || documents.length > 1) throw new Error("The text must hold one value.");
    this.node = node;
  }

  get comments(): string[] {
    return commentsIn(this.text);
  }
}

export function commentsIn(text: string): string[] {
  const tokens = [...new Lexer().lex(text)];
  // The lexer puts this control character before a scalar, which may itself start with `#`.
  return tokens
    .filter((token, index) => token.startsWith("#") && tokens[index - 1] !== "\x1f")
    .map((comment) => comment.trimEnd());
}

/** A value with the comments in and after it and, for an item of a list, those above it. */
export function snippetAt(text: string, address: Address, withAbove = true): Snippet {
  const entry = entryAt(text, address);
  if (!entry) throw new Error(`There is nothing at ${describe(address)}.`);
  const hasAbove = withAbove && !entry.key && startsLine(text, entry.from);
  const above = hasAbove ? text.slice(topOf(text, entry), entry.from).trimEnd() : "";
  const body = entry.parent.flow ? flowBody(text, entry) : blockBody(text, entry);
  return new Snippet(`${above}\n${entry.valueFrom === entry.to ? "null " : ""}${body}`);
}

function blockBody(text: string, entry: Entry): string {
  const depth = column(text, isBlock(entry.node) ? entry.valueFrom : entry.from);
  return unhang(text.slice(entry.mark, bottomOf(text, entry)), depth).trimStart();
}

function flowBody(text: string, entry: Entry): string {
  const from = entry.key ? entry.valueFrom : entry.from;
  const rest = text.slice(entry.to, lineEnd(text, entry.to));
  const comment = startsLine(text, entry.from) ? /^\s*,?(\s+#.*)$/.exec(rest)?.[1] : "";
  const depth = leadingSpace(lineAt(text, from)).length;
  // What goes on from `key: [` must stay deeper than the key.
  const kept = entry.node?.srcToken ? depth : Math.max(depth - 2, 0);
  return unhang(text.slice(from, entry.to), kept) + (comment ?? "");
}

export const describe = ([document, ...steps]: Address) =>
  steps.length > 0 ? `\`${steps.join(".")}\`` : `document ${document + 1}`;
