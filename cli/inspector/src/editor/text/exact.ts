/**
 * The text editor shows a file without its byte-order mark, and with `\n` for every line ending.
 * These go between that and the exact text.
 */

const markLength = (exact: string) => (exact.startsWith("\uFEFF") ? 1 : 0);

export const shown = (exact: string): string =>
  exact.slice(markLength(exact)).replace(/\r\n?/g, "\n");

export const shownOffset = (exact: string, offset: number): number =>
  shown(exact.slice(0, offset)).length;

export function exactOffset(exact: string, offset: number): number {
  let at = offset + markLength(exact);
  for (
    let pair = exact.indexOf("\r\n");
    pair >= 0 && pair < at;
    pair = exact.indexOf("\r\n", pair + 2)
  )
    at++;
  return at;
}

/** Lines and columns count from 1, and columns count characters. */
export function offsetOfPlace(exact: string, line: number, column: number): number {
  const lines = shown(exact).split("\n");
  const index = Math.min(Math.max(line, 1), lines.length) - 1;
  const before = lines.slice(0, index).reduce((sum, text) => sum + text.length + 1, 0);
  const within = [...(lines[index] ?? "")].slice(0, Math.max(column - 1, 0)).join("");
  return exactOffset(exact, before + within.length);
}

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** They must not overlap. */
export const spliced = (text: string, splices: Splice[]): string =>
  splices
    .toSorted((one, other) => other.from - one.from)
    .reduce((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), text);

/** Makes changes to the shown text in the exact one. New lines end as the line that they split. */
export function edited(exact: string, changes: Splice[]): string {
  const splices = changes.map(({ from, to, insert }) => {
    const start = exactOffset(exact, from);
    const ending = /\r\n?|\n/.exec(exact.slice(start)) ?? /\r\n?|\n/.exec(exact);
    return {
      from: start,
      to: exactOffset(exact, to),
      insert: insert.replaceAll("\n", ending?.[0] ?? "\n"),
    };
  });
  return spliced(exact, splices);
}

/** Where in `now` it stops differing from `was`. */
export function endOfChange(was: string, now: string): number {
  const shared = Math.min(was.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shared && was[head] === now[head]) head++;
  while (head + tail < shared && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return now.length - tail;
}
