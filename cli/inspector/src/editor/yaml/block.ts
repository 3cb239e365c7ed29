/** Splices in lists and maps of block style. The text ends with a newline. */

import { isSeq } from "yaml";
import { entriesOf, isBlock, type Collection, type Entry } from "./entries";
import { bottomOf, column, hang, lineAt, lineEnd, lineStart, nextLine } from "./lines";
import { spaces, splice, startsLine, topOf } from "./lines";
import { commentsAbove, printAfterDash, printAfterKey, printItem, printPair } from "./print";
import type { Style } from "./print";

/** `key` is given for a map. The collection is not empty, or it would be in flow style. */
export function insertInBlock(
  text: string,
  parent: Collection,
  index: number,
  key: string | undefined,
  value: unknown,
  style: Style,
): string {
  const entries = entriesOf(parent);
  const [previous, next] = [entries[index - 1], entries[index]];
  const model = (previous ?? next) as Entry;
  const indent = spaces(column(text, model.from));
  const written =
    key === undefined ? printItem(value, style, gapOf(text, model)) : printPair(key, value, style);
  const lines = hang(written, indent);
  const blank = key === undefined && isSpacedOut(text, entries, index) ? "\n" : "";
  if (previous) {
    const at = nextLine(text, bottomOf(text, previous));
    return splice(text, at, at, `${blank}${indent}${lines}\n`);
  }
  if (!startsLine(text, model.from))
    return splice(text, model.from, model.from, `${lines}\n${indent}`);
  // The comments above a map's first key are about the whole map.
  const at = key === undefined ? topOf(text, model) : lineStart(text, model.from);
  return splice(text, at, at, `${indent}${lines}\n${blank}`);
}

function gapOf(text: string, { from, valueFrom, to }: Entry): number {
  const gap = text.slice(from + 1, valueFrom);
  return valueFrom < to && /^ +$/.test(gap) ? gap.length : 1;
}

/** Whether the items next to `index` have blank lines between them. */
function isSpacedOut(text: string, entries: Entry[], index: number): boolean {
  const later = entries[Math.min(Math.max(index, 1), entries.length - 1)];
  return !!later && later.index > 0 && lineAt(text, topOf(text, later) - 1).trim() === "";
}

export function removeFromBlock(text: string, entry: Entry): string {
  const entries = entriesOf(entry.parent);
  let to = nextLine(text, bottomOf(text, entry));
  const skipBlankLines = () => {
    while (to < text.length && lineAt(text, to).trim() === "") to = nextLine(text, to);
  };
  if (!startsLine(text, entry.from)) {
    skipBlankLines();
    return splice(text, entry.from, to + lineAt(text, to).search(/\S/));
  }
  let from = entry.key ? lineStart(text, entry.from) : topOf(text, entry);
  const isLast = entry.index === entries.length - 1;
  if (entry.index === 0 && !isLast) skipBlankLines();
  else if (entry.index > 0 && (isLast || lineAt(text, to).trim() === ""))
    while (lineAt(text, from - 1).trim() === "") from = lineStart(text, from - 1);
  return splice(text, from, to);
}

/** Removes the only entry of a collection, which leaves brackets. `holder` has it as its value. */
export function emptyBlock(text: string, entry: Entry, holder: Entry | undefined): string {
  const brackets = isSeq(entry.parent) ? "[]" : "{}";
  if (holder?.mark === undefined || !startsLine(text, entry.from))
    return splice(text, entry.from, bottomOf(text, entry), brackets);
  const at = holder.mark + (/^ +&\S+/.exec(text.slice(holder.mark, entry.from))?.[0].length ?? 0);
  return splice(removeFromBlock(text, entry), at, at, ` ${brackets}`);
}

/** Writes all that follows a key or a dash anew. A comment on that line stays. */
export function replaceInBlock(text: string, entry: Entry, value: unknown, style: Style): string {
  const mark = entry.mark ?? entry.to;
  const indent = spaces(column(text, entry.from));
  let written = entry.key
    ? printAfterKey(value, style)
    : printAfterDash(value, style, gapOf(text, entry));
  const after = isBlock(entry.node) ? mark : entry.to;
  const comment = /^\s+#.*/.exec(text.slice(after, lineEnd(text, after)))?.[0];
  const above = entry.key ? "" : commentsAbove(value);
  if (comment && !(above + written).includes(comment.trim()))
    written = written.replace(/$/m, () => comment);
  const anchor = /^ +&\S+/.exec(text.slice(mark, entry.valueFrom))?.[0];
  if (anchor && !written.includes(anchor.trim()))
    written = anchor + (entry.key ? written : `\n ${written}`);
  const replaced = splice(text, mark, bottomOf(text, entry), hang(written, indent));
  return splice(replaced, entry.from, entry.from, above.replaceAll("\n", `\n${indent}`));
}
