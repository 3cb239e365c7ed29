import type { Point } from "./data/format";

export const seconds = (micros: number): string => `${(micros / 1e6).toFixed(2)} s`;

export const place = (point: Point): string =>
  `(${point.map((part) => (part / 100).toFixed(2)).join(", ")})`;

export const count = (number: number): string => number.toLocaleString("en");

/** Shortens a label that is drawn, where nothing else would stop it. */
export const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** The largest of 1, 2, 5, 10, 20 and so on that is at most `limit`. */
export function roundStep(limit: number): number {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((step) => step * power <= limit) ?? 1);
}
