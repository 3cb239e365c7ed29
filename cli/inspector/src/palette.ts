/**
 * Colours from Okabe and Ito, Paul Tol and viridis, which were made for colour-blind readers. A
 * shape or a word always goes with them. `cli/src/inspector/svg` has the same ones for queries.
 */

export const GROUND = "#0e1218";
export const INK = "#e6ebf2";
export const MUTED = "#9aa7b8";
export const ACCENT = "#f0e442";
export const WARM = "#f0783c";
export const COOL = "#8ecdf5";

/** A mark: SVG path data around the origin, and its colour. */
export interface Glyph {
  shape: string;
  colour: string;
}

const nth = (list: string[], index: number): string => list[index % list.length] ?? "";

const CIRCLE = "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z";
const TEAM_SHAPES = [
  "M-5.4-5.4h10.8v10.8h-10.8z",
  CIRCLE,
  "M0-7l7 7l-7 7l-7-7z",
  "M-3.3-5.7h6.6l3.3 5.7l-3.3 5.7h-6.6l-3.3-5.7z",
];
const TEAM_COLOURS = ["#56b4e9", "#e69f00", "#cc79a7", "#2fc79c", "#f0e442"];

/** For the team that is `order`th in a recording. */
export const teamGlyph = (order: number): Glyph => ({
  shape: nth(TEAM_SHAPES, order),
  colour: nth(TEAM_COLOURS, order),
});

export const contextGlyph = (order: number): Glyph => ({ ...teamGlyph(order + 1), colour: INK });

const STATE_COLOURS = [
  "#77aadd",
  "#ee8866",
  "#eedd88",
  "#44bb99",
  "#ffaabb",
  "#99ddff",
  "#bbcc33",
  "#b0a2f5",
  "#dddddd",
];

export const stateGlyph = (order: number): Glyph => ({
  shape: CIRCLE,
  colour: nth(STATE_COLOURS, order),
});

const FILTER_SHAPES = [
  "M-3-3l6 6m0-6l-6 6",
  "M0-4l3.5 7h-7z",
  "M-3-3h6v6h-6z",
  "M-4 0h8m-4-4v8",
  "M0-4l4 4l-4 4l-4-4z",
  "M0 4l3.5-7h-7z",
];
const FILTER_COLOURS = [WARM, "#e08fc0", COOL, "#d9c9a3", "#b0a2f5"];

export const filterGlyph = (test: number): Glyph => ({
  shape: nth(FILTER_SHAPES, test),
  colour: nth(FILTER_COLOURS, test),
});

export const OFF_NAVMESH: Glyph = { shape: "M-2 0h4", colour: MUTED };

/** Struck through a point that would have been picked, had nobody claimed it. */
export const TAKEN: Glyph = {
  shape: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0m1.5 3.5l7-7",
  colour: INK,
};

/** Viridis from a fifth of the way along, since its start is lost on a dark ground. */
const SCORE_STOPS = [
  [72, 88, 170],
  [42, 130, 152],
  [36, 170, 131],
  [124, 210, 80],
  [253, 231, 37],
];

export function scoreColour(share: number): string {
  const along = Math.min(1, Math.max(0, share)) * 4;
  const step = Math.min(3, Math.floor(along));
  const [low = [], high = []] = SCORE_STOPS.slice(step);
  return `rgb(${low.map((part, at) => Math.round(part + ((high[at] ?? 0) - part) * (along - step))).join()})`;
}
