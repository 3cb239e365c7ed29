/**
 * Reads and edits the exact text of a YAML or JSON file. An edit splices the text, so it changes
 * only the lines that it must. It gives the new text, or throws an error for the user to read.
 */

export { isRecord } from "./data";
export { appendDocument, insertAt, moveItem, removeAt, renameMapKey, setValue } from "./edits";
export { isWithin, shifted } from "./edits";
export { addressAt, nodeAt, parseFile, rangeOf, valueAt } from "./parse";
export type { ParsedDocument, ParsedFile, Range, SyntaxFault } from "./parse";
export { printed } from "./print";
export { commentsIn, Snippet, snippetAt } from "./snippet";
export { parentOf } from "./splices";
