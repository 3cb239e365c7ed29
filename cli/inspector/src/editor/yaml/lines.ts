/** Lines, columns and splices of a file's exact text. */

import { entriesOf, type Entry } from "./entries";

/** A byte-order mark is before the first line. */
export function lineStart(text: string, offset: number): number {
  const start = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  return start === 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** Before the line's ending. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return text[end - 1] === "\r" ? end - 1 : end;
}

export const nextLine = (text: string, offset: number) =>
  text.indexOf("\n", offset) + 1 || text.length;

export const column = (text: string, offset: number) => offset - lineStart(text, offset);

export const lineAt = (text: string, offset: number) =>
  text.slice(lineStart(text, offset), lineEnd(text, offset));

export const leadingSpace = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? "";

export const startsLine = (text: string, offset: number) =>
  text.slice(lineStart(text, offset), offset).trim() === "";

export const isComment = (line: string) => line.trimStart().startsWith("#");

export const spaces = (count: number) => " ".repeat(count);

/** Indents every line but the first. */
export const hang = (text: string, indent: string) => text.replace(/\n(?=[^\n])/g, `\n${indent}`);

/** Takes up to `count` columns from every line but the first, and makes line endings plain. */
export const unhang = (text: string, count: number) =>
  text.replace(new RegExp(`\r?\n[ \t]{0,${count}}`, "g"), "\n");

export const lineEnding = (text: string) => /\r?\n/.exec(text)?.[0] ?? "\n";

/** New lines end as the file's first does. */
export const splice = (text: string, from: number, to: number, inserted = "") =>
  text.slice(0, from) + inserted.replaceAll("\n", lineEnding(text)) + text.slice(to);

/** The end of an entry's last line, or of the comments below it that are indented under it. */
export function bottomOf(text: string, entry: Entry): number {
  const depth = column(text, entry.from);
  let end = lineEnd(text, entry.to);
  for (let at = nextLine(text, end); at < text.length; at = nextLine(text, at)) {
    const line = lineAt(text, at);
    if (line.trim() === "") continue;
    if (!isComment(line) || leadingSpace(line).length <= depth) break;
    end = lineEnd(text, at);
  }
  return end;
}

/** For an entry that starts its line, the start of the comments that stand right above it. */
export function topOf(text: string, entry: Entry): number {
  const previous = entriesOf(entry.parent)[entry.index - 1];
  const limit = !previous ? 1 : entry.parent.flow ? previous.to : bottomOf(text, previous);
  let top = lineStart(text, entry.from);
  while (top > limit && isComment(lineAt(text, top - 1))) {
    const above = lineStart(text, top - 1);
    if (previous && above < limit) break;
    top = above;
  }
  return top;
}
