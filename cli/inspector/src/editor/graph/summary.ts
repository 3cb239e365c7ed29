/** Parameters in a few words, for a card. */

import { isRecord } from "../yaml";
import type { Kind } from "./kinds";

export function brief(value: unknown, depth = 0): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value).replace(/\s+/g, " ").trim();
  if (depth > 3) return "…";
  if (Array.isArray(value)) return `[${value.map((item) => brief(item, depth + 1)).join(", ")}]`;
  const pairs = Object.entries(value).map(([key, member]) => `${key}: ${brief(member, depth + 1)}`);
  return depth === 0 ? pairs.join(", ") : `{${pairs.join(", ")}}`;
}

export const joined = (...parts: string[]) => parts.filter(Boolean).join(", ");

/** The main parameter goes first and without its name. Children are left out. */
export function summarise(kind: Kind | undefined, value: unknown): string {
  if (!isRecord(value)) {
    const isSwitch = value === true && kind?.parameters.type === "object" && !kind.shorthand;
    return isSwitch || kind?.slots.length ? "" : brief(value);
  }
  const own = Object.entries(value).filter(
    ([key]) => !kind?.slots.some(({ name }) => name === key),
  );
  const main = own.find(([key]) => key === kind?.shorthand);
  return joined(brief(main?.[1], 1), brief(Object.fromEntries(own.filter((one) => one !== main))));
}
