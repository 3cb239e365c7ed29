/** Writes new values in the style of the file that they go into. */

import { isCollection, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import { dataOf, holdsSnippet, isRecord, members } from "./data";
import { entriesOf, isBarePair, isBlock } from "./entries";
import { column, hang, spaces } from "./lines";
import { isJson, parseFile } from "./parse";
import { Snippet } from "./snippet";

export interface Style {
  isJson: boolean;
  /** How much deeper than its key a map is written, and a list. */
  mapIndent: string;
  listIndent: string;
  /** What stands inside braces. */
  padding: string;
}

/** The longest map or list that is written on its key's line. */
const INLINE_WIDTH = 72;

export function styleOf(text: string): Style {
  const { documents, isJson } = parseFile(text);
  const found: Partial<Style> = isJson ? { mapIndent: /\n([ \t]+)/.exec(text)?.[1] } : {};
  for (const { syntax } of documents)
    visit(syntax, {
      Map(_, map) {
        if (map.flow && map.srcToken && map.items.length > 0) {
          const next = text[map.srcToken.offset + 1];
          if (next !== "\n" && next !== "\r") found.padding ??= next === " " ? " " : "";
        }
        for (const { node, from, valueFrom } of entriesOf(map)) {
          if (!isBlock(node)) continue;
          const indent = spaces(Math.max(column(text, valueFrom) - column(text, from), 0));
          found[isMap(node) ? "mapIndent" : "listIndent"] ??= indent;
        }
      },
    });
  const mapIndent = found.mapIndent || "  ";
  const { listIndent = mapIndent, padding = " " } = found;
  return { isJson, mapIndent, listIndent, padding };
}

/** Whether text without quotes is read as `expected`, in a flow list or after a key. */
function readsAs(written: string, expected: unknown, inFlow: boolean): boolean {
  if (/^(---|\.\.\.)|[\p{Cc}\u2028\u2029\uFEFF]/u.test(written)) return false;
  const { contents, errors } = parseDocument(inFlow ? `[${written}]` : `- ${written}`);
  const item: unknown = isSeq(contents) && contents.items.length === 1 && contents.items[0];
  return errors.length === 0 && isScalar(item) && !item.tag && item.value === expected;
}

export function printScalar(value: unknown, style: Style, inFlow: boolean, like?: unknown): string {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new Error(`${value} is not a number that can be written.`);
  if (typeof value !== "string" || style.isJson) return JSON.stringify(value ?? null);
  const quotes = isScalar(like) ? like.type : undefined;
  const single = `'${value.replaceAll("'", "''")}'`;
  if (quotes === "QUOTE_SINGLE" && readsAs(single, value, inFlow)) return single;
  return quotes !== "QUOTE_DOUBLE" && readsAs(value, value, inFlow) ? value : JSON.stringify(value);
}

export function printKey(key: string, style: Style, like?: unknown): string {
  // As keys, these are the same with quotes or without.
  const isWord = /^(true|false|0|-?[1-9]\d{0,9})$/.test(key) && !style.isJson;
  const isQuoted = isScalar(like) && like.type !== "PLAIN";
  return isWord && !isQuoted ? key : printScalar(key, style, true, like);
}

function bracket(parts: string[], isList: boolean, style: Style): string {
  const padding = parts.length > 0 ? style.padding : "";
  return isList ? `[${parts.join(", ")}]` : `{${padding}${parts.join(", ")}${padding}}`;
}

/** On one line, unless a snippet has more. A snippet's comments are left out. */
export function printFlow(value: unknown, style: Style, inList = false): string {
  if (value instanceof Snippet)
    return style.isJson
      ? printJson(value, style, false)
      : flowOfNode(value.text, value.node, style, inList);
  if (Array.isArray(value)) {
    const items = value.map((item) => printFlow(item, style, true));
    return bracket(items, true, style);
  }
  if (!isRecord(value)) return printScalar(value, style, true);
  const pairs = members(value).map(([k, v]) => `${printKey(k, style)}: ${printFlow(v, style)}`);
  return bracket(pairs, false, style);
}

function flowOfNode(text: string, node: unknown, style: Style, inList: boolean): string {
  if (!isCollection(node)) {
    const [from, to] = (node as Snippet["node"] | null)?.range ?? [];
    const written = from === to ? "null" : text.slice(from, to);
    if (!isScalar(node)) return written;
    const isSafe = typeof node.value !== "string" || readsAs(written, node.value, true);
    return isSafe ? written : JSON.stringify(node.value);
  }
  const parts = entriesOf(node).map(({ key, node }) => {
    const anchor = node && "anchor" in node && node.anchor ? `&${node.anchor} ` : "";
    const value = anchor + flowOfNode(text, node, style, !key && !anchor);
    return key ? `${text.slice(key.from, key.to)}: ${value}` : value;
  });
  const hasNoBraces = isMap(node) && (!node.flow || isBarePair(node));
  if (inList && hasNoBraces && parts.length === 1) return parts.join("");
  return bracket(parts, isSeq(node), style);
}

export function printJson(value: unknown, style: Style, isSpread: boolean): string {
  if (value instanceof Snippet)
    return isJson(value.body) ? value.body : printJson(dataOf(value), style, isSpread);
  if (!isSpread || typeof value !== "object" || value === null) return printFlow(value, style);
  const parts = Array.isArray(value)
    ? value.map((item) => printJson(item, style, true))
    : members(value as Record<string, unknown>).map(
        ([key, member]) => `${JSON.stringify(key)}: ${printJson(member, style, true)}`,
      );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  if (parts.length === 0) return `${open}${close}`;
  return `${open}${hang(`\n${parts.join(",\n")}`, style.mapIndent)}\n${close}`;
}

/** Whether a value can go into a line of flow style and lose nothing of how it is written. */
export function fitsInFlow(value: unknown, style: Style): boolean {
  if (!(value instanceof Snippet))
    return (
      typeof value !== "object" || Object.values(value ?? {}).every((v) => fitsInFlow(v, style))
    );
  const squeezed = (text: string) => text.replace(/[\s{}]/g, "");
  return (
    value.above.length === 0 &&
    !value.body.includes("\n") &&
    squeezed(printFlow(value, style, true)) === squeezed(value.body)
  );
}

const isFilled = (value: unknown) =>
  Array.isArray(value) ? value.length > 0 : isRecord(value) && members(value).length > 0;

/** The value as it is written after a key, if it belongs on that line. */
export function printInline(value: unknown, style: Style): string | undefined {
  if (value instanceof Snippet)
    return isBlock(value.node) || value.above.length > 0 ? undefined : continued(value, style);
  if (typeof value !== "object" || value === null) return printScalar(value, style, false);
  if (holdsSnippet(value)) return;
  const isFlat = Object.values(value).every(
    (member: unknown) => !isRecord(member) && !(Array.isArray(member) && member.some(isFilled)),
  );
  const line = printFlow(value, style);
  const needsQuotes = (member: unknown) =>
    typeof member === "string" && readsAs(member, member, false) && !readsAs(member, member, true);
  return isFlat && line.length <= INLINE_WIDTH && !Object.values(value).some(needsQuotes)
    ? line
    : undefined;
}

/** Later lines of a value that is no block must be deeper than its key or dash. */
const continued = ({ body }: Snippet, style: Style) =>
  /\n\S/.test(body) ? hang(body, style.mapIndent) : body;

/** What follows a key's colon. Later lines count from the key's column. */
export function printAfterKey(value: unknown, style: Style): string {
  const inline = printInline(value, style);
  if (inline !== undefined) return ` ${inline}`;
  const isList =
    value instanceof Snippet ? isSeq(value.node) && !value.node.flow : Array.isArray(value);
  return hang(`\n${printBlock(value, style)}`, isList ? style.listIndent : style.mapIndent);
}

/** What follows an item's dash, but for the comments above it. */
export function printAfterDash(value: unknown, style: Style, gap = 1): string {
  const block = (text: string) => spaces(gap) + hang(text, spaces(gap + 1));
  if (value instanceof Snippet)
    return isBlock(value.node) ? block(value.body) : spaces(gap) + continued(value, style);
  const inline = isRecord(value) && isFilled(value) ? undefined : printInline(value, style);
  return inline === undefined ? block(printBlock(value, style)) : spaces(gap) + inline;
}

export const commentsAbove = (value: unknown) =>
  value instanceof Snippet ? value.above.map((comment) => `${comment}\n`).join("") : "";

export const printItem = (value: unknown, style: Style, gap = 1) =>
  `${commentsAbove(value)}-${printAfterDash(value, style, gap)}`;

export const printPair = (key: string, value: unknown, style: Style) =>
  `${printKey(key, style)}:${printAfterKey(value, style)}`;

export function printBlock(value: unknown, style: Style): string {
  if (value instanceof Snippet) return commentsAbove(value) + value.body;
  if (!isFilled(value)) return printFlow(value, style);
  const lines = Array.isArray(value)
    ? value.map((item) => printItem(item, style))
    : members(value as Record<string, unknown>).map(([k, v]) => printPair(k, v, style));
  return lines.join("\n");
}

/** A value as a whole document, in the style of the text `like`. */
export function printed(value: unknown, like = ""): string {
  const style = styleOf(like);
  return `${style.isJson ? printJson(value, style, true) : printBlock(value, style)}\n`;
}
