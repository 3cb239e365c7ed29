import type { Plan, Point } from "../data/format";
import { extent } from "./camera";

/** The heights that are shown, in centimetres. */
export type Band = [low: number, high: number];

export const EVERY_HEIGHT: Band = [-Infinity, Infinity];

/** Floors that are nearer than this in height are one storey. */
const HEADROOM = 240;
const BIN = 20;
const MAX_STOREYS = 16;

export const isInBand = ([low, high]: Band, point: Point): boolean =>
  point[1] >= low && point[1] < high;

/** The heights that bodies standing on `points` fill, in half metres so that it seldom changes. */
export function bandAround(points: Point[]): Band {
  const [low, high] = extent(points, 1);
  return low > high
    ? EVERY_HEIGHT
    : [Math.floor(low / 50) * 50 - 50, Math.ceil(high / 50) * 50 + 150];
}

export const meanHeight = (corners: Point[]): number =>
  corners.reduce((sum, corner) => sum + corner[1], 0) / corners.length;

/** For each side, twice the signed area between it and `from`. */
function sideAreas(corners: Point[], [x, , z]: Point): number[] {
  return corners.map((a, at) => {
    const b = corners[(at + 1) % corners.length] ?? a;
    return (a[0] - x) * (b[2] - z) - (b[0] - x) * (a[2] - z);
  });
}

export const signedArea = (corners: Point[]): number =>
  sideAreas(corners, corners[0] ?? [0, 0, 0]).reduce((a, b) => a + b, 0) / 2;

/** The heights at which most floor lies, lowest first, each with the band that belongs to it. */
export function findStoreys(plan: Plan): { height: number; band: Band }[] {
  const areas = new Map<number, number>();
  for (const corners of plan.floors.length > 0
    ? plan.floors.map((floor) => floor.corners)
    : plan.ground) {
    const bin = Math.round(meanHeight(corners) / BIN) * BIN;
    areas.set(bin, (areas.get(bin) ?? 0) + Math.abs(signedArea(corners)));
  }
  const bins = [...areas].sort((a, b) => b[1] - a[1]);
  const heights: number[] = [];
  for (const [height, area] of bins) {
    const isApart = heights.every((other) => Math.abs(other - height) >= HEADROOM);
    if (isApart && area > (bins[0]?.[1] ?? 0) / 200 && heights.length < MAX_STOREYS)
      heights.push(height);
  }
  heights.sort((a, b) => a - b);
  const floorOf = (at: number) => (heights[at] ?? Infinity) - HEADROOM / 3;
  return heights.map((height, at) => ({
    height,
    band: [at > 0 ? floorOf(at) : -Infinity, floorOf(at + 1)],
  }));
}

/** The height of the floor over or under a point that is nearest to the point's own. */
export function floorHeight(plan: Plan, band: Band, point: Point): number {
  const heights = plan.floors.flatMap(({ corners }) => {
    const areas = sideAreas(corners, point);
    return areas.every((area) => area >= 0) || areas.every((area) => area <= 0)
      ? meanHeight(corners)
      : [];
  });
  const shown = heights.filter((height) => isInBand(band, [0, height, 0]));
  const nearest = (shown.length > 0 ? shown : heights).sort(
    (a, b) => Math.abs(a - point[1]) - Math.abs(b - point[1]),
  );
  return nearest[0] ?? point[1];
}
