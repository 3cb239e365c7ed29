/** Splices in lists and maps of flow style, which JSON is too. The text ends with a newline. */

import { isMap, type CST } from "yaml";
import { isRecord } from "./data";
import { entriesOf, isBarePair, type Collection, type Entry } from "./entries";
import { hang, leadingSpace, lineAt, lineEnd, lineStart, nextLine } from "./lines";
import { splice, startsLine, topOf } from "./lines";
import { printFlow, printJson, printKey, type Style } from "./print";
import { commentsIn, Snippet } from "./snippet";

const indentAt = (text: string, offset: number) => leadingSpace(lineAt(text, offset));

/** Whether nothing but a comma and a comment shares an entry's lines. */
const hasOwnLines = (text: string, entry: Entry) =>
  startsLine(text, entry.from) &&
  /^\s*,?(\s+#.*|\s*)$/.test(text.slice(entry.to, lineEnd(text, entry.to)));

function commaAfter({ parent, to }: Entry): number | undefined {
  const items = (parent.srcToken as CST.FlowCollection | undefined)?.items ?? [];
  const commas = items.flatMap(({ start }) => start.filter(({ type }) => type === "comma"));
  return commas.find(({ offset }) => offset >= to)?.offset;
}

function commentsOf(value: unknown): string[] {
  if (value instanceof Snippet) return value.comments;
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(commentsOf) : [];
}

/** A value's text, and the comments that must then stand above it. JSON has none. */
function partsOf(value: unknown, style: Style, isSpread: boolean, inList: boolean) {
  if (style.isJson) return { comments: [], body: printJson(value, style, isSpread) };
  if (!(value instanceof Snippet) || value.node.srcToken?.type !== "flow-collection")
    return { comments: commentsOf(value), body: printFlow(value, style, inList) };
  const end = value.node.range[1];
  return {
    comments: [...value.above, ...commentsIn(value.text.slice(end))],
    body: value.body.slice(0, end - value.text.length + 1 || undefined),
  };
}

function print(key: string | undefined, value: unknown, style: Style, isSpread: boolean): string {
  const label = key === undefined ? "" : `${printKey(key, style)}: `;
  const { comments, body } = partsOf(value, style, isSpread, key === undefined);
  return [...comments, label + body].join("\n");
}

/** For a place in the middle of a line, where a comment cannot start. */
const midLine = (written: string, text: string, offset: number, style: Style) =>
  written.startsWith("#")
    ? hang(`\n${written}`, indentAt(text, offset) + style.mapIndent.repeat(2))
    : hang(written, indentAt(text, offset));

export function insertInFlow(
  text: string,
  parent: Collection,
  index: number,
  key: string | undefined,
  value: unknown,
  style: Style,
): string {
  const entries = entriesOf(parent);
  const [previous, next] = [entries[index - 1], entries[index]];
  const model = next ?? previous;
  if (!model) return fillBrackets(text, parent, key, value, style);
  if (hasOwnLines(text, model)) {
    const indent = indentAt(text, model.from);
    const lines = indent + hang(print(key, value, style, true), indent);
    if (next) return splice(text, topOf(text, next), topOf(text, next), `${lines},\n`);
    const at = nextLine(text, model.to);
    if (commaAfter(model) !== undefined) return splice(text, at, at, `${lines},\n`);
    return splice(splice(text, at, at, `${lines}\n`), model.to, model.to, ",");
  }
  const written = midLine(print(key, value, style, false), text, model.from, style);
  if (isBarePair(parent)) {
    const old = text.slice(model.from, model.to).replaceAll("\r", "");
    const pairs = next ? `${written}, ${old}` : `${old}, ${written}`;
    return splice(text, model.from, model.to, `{${style.padding}${pairs}${style.padding}}`);
  }
  return next
    ? splice(text, next.from, next.from, `${written}, `)
    : splice(text, model.to, model.to, `, ${written}`);
}

function fillBrackets(
  text: string,
  parent: Collection,
  key: string | undefined,
  value: unknown,
  style: Style,
): string {
  const [open = 0, end = 0] = parent.range ?? [];
  const inside = text.slice(open + 1, end - 1);
  const to = inside.trim() === "" ? end - 1 : open + 1;
  if (style.isJson && text.trim().includes("\n")) {
    const lines = `${hang(`\n${print(key, value, style, true)}`, style.mapIndent)}\n`;
    return splice(text, open + 1, to, lines.replaceAll("\n", `\n${indentAt(text, open)}`));
  }
  const padding = isMap(parent) ? style.padding : "";
  const written = midLine(print(key, value, style, false), text, open, style);
  return splice(text, open + 1, to, padding + written + padding);
}

export function removeFromFlow(text: string, entry: Entry): string {
  const { parent } = entry;
  if (isBarePair(parent)) return splice(text, entry.from, entry.to, "{}");
  const entries = entriesOf(parent);
  const previous = entries[entry.index - 1];
  const comma = commaAfter(entry);
  let { from, to } = entry;
  if (hasOwnLines(text, entry) && (comma === undefined || comma < lineEnd(text, to))) {
    from = entry.key ? lineStart(text, from) : topOf(text, entry);
    to = nextLine(text, to);
  } else if (comma !== undefined) {
    to = comma + 1 + leadingSpace(text.slice(comma + 1, lineEnd(text, comma))).length;
    // At the end of a line, the space before it goes instead.
    if (/[\r\n#]/.test(text[to] ?? "") && !startsLine(text, from)) {
      to = comma + 1;
      while (text[from - 1] === " ") from--;
    }
  } else if (!startsLine(text, from)) while (text[from - 1] === " ") from--;
  if (entries.length === 1) {
    const [open = 0, end = 0] = parent.range ?? [];
    const rest = text.slice(open + 1, from) + text.slice(to, end - 1);
    if (rest.trim() === "") return splice(text, open + 1, end - 1);
  }
  const removed = splice(text, from, to);
  const spare = comma === undefined && previous ? commaAfter(previous) : undefined;
  return spare === undefined ? removed : splice(removed, spare, spare + 1);
}

export function replaceInFlow(text: string, entry: Entry, value: unknown, style: Style): string {
  const { comments, body } = partsOf(value, style, hasOwnLines(text, entry), !entry.key);
  const staying = commentsIn(text.slice(entry.to, lineEnd(text, entry.to)));
  const lines = [...comments.filter((comment) => !staying.includes(comment)), body];
  const written = midLine(lines.join("\n"), text, entry.from, style);
  const isEmpty = entry.valueFrom === entry.to;
  const lead = !isEmpty || !entry.key ? "" : entry.mark === undefined ? ": " : " ";
  return splice(text, entry.valueFrom, entry.to, lead + written);
}
