/** The maths of curves, query scores and scorer bands, as the library has them. */

import { dig } from "../schema/match";
import { isRecord } from "../yaml";

export interface Graph {
  from: number;
  to: number;
  /** The height of the axis. */
  top: number;
  at(x: number): number;
  /** The places along it that are named, and at which it may turn sharply. */
  marks: [x: number, label: string][];
  caption: string;
}

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const brief = (value: number): string => String(Number(value.toPrecision(4)));

/** `Curve::at` in `core/src/curve.rs`. */
const CURVES = new Map<unknown, (t: number) => number>([
  ["linear", (t) => t],
  ["inverse", (t) => 1 - t],
  ["square", (t) => t * t],
  ["sqrt", Math.sqrt],
  ["smoothstep", (t) => t * t * (3 - 2 * t)],
  ["sine", (t) => Math.sin((t * Math.PI) / 2)],
  ["constant", () => 1],
]);

function along(points: number[][], t: number): number {
  const next = points.findIndex(([at = 0]) => at > t);
  if (next <= 0) return points.at(next)?.[1] ?? t;
  const [[t0 = 0, v0 = 0] = [], [t1 = 0, v1 = 0] = []] = points.slice(next - 1);
  return v0 + ((v1 - v0) * (t - t0)) / (t1 - t0);
}

/**
 * What a test gives for each value: `Score::weigh` in `eqs/src/engine/score.rs`.
 * Without a graph, it gives the reason, if there is one to tell.
 */
export function scoreGraph(written: unknown, parameters: unknown): Graph | string | undefined {
  const score = isRecord(written) ? written : { curve: written };
  const number = (value: unknown) => {
    const found = typeof value === "string" ? dig(parameters, value) : value;
    return typeof found === "number" ? found : NaN;
  };
  const numbers = (list: unknown) => (Array.isArray(list) ? list.map(number) : [NaN]);
  const points = Array.isArray(score.curve) ? score.curve.map(numbers) : undefined;
  const curve = points ? (t: number) => along(points, t) : CURVES.get(score.curve ?? "linear");
  const [low = NaN, high = NaN] = numbers(score.range ?? [0, 1]);
  const [weight, ideal] = [number(score.weight ?? 1), number(score.ideal ?? 0)];
  if (!curve || low > high) return undefined;
  if ([low, high, weight, ideal, ...(points ?? []).flat()].some(Number.isNaN))
    return "It is drawn once each of its parameters has a default.";
  const hasIdeal = score.ideal !== undefined && score.ideal !== null;
  if (hasIdeal && !score.range) return "With `ideal`, it is drawn once it has a `range`.";
  const reach = Math.max(ideal - low, high - ideal);
  const share = (x: number) => {
    if (hasIdeal) return reach > 0 ? 1 - Math.abs(clamp(x, low, high) - ideal) / reach : 1;
    return high > low ? (clamp(x, low, high) - low) / (high - low) : 1;
  };
  const marks: Graph["marks"] = [
    [low, score.range ? brief(low) : "lowest"],
    [high, score.range ? brief(high) : "highest"],
  ];
  if (hasIdeal && low < ideal && ideal < high) marks.push([ideal, brief(ideal)]);
  const margin = high > low ? 0 : 1;
  return {
    from: low - margin,
    to: high + margin,
    top: Math.abs(weight) || 1,
    at(x) {
      const height = clamp(curve(clamp(share(x), 0, 1)), 0, 1);
      return weight < 0 ? -weight * (1 - height) : weight * height;
    },
    marks,
    caption: "The score for each value",
  };
}

const ENDLESS = 3.4028234663852886e38;

/** Each standard scorer's `band`, from `combat/src/scorers`. */
export const BANDS = new Map([
  ["angle", [-90, -30, 30, 90]],
  ["attribute", [0, 0, ENDLESS, ENDLESS]],
  ["distance", [0, 1, 2.5, 5]],
  ["health", [0, 0, 1, 1]],
  ["speed", [0, 0, ENDLESS, ENDLESS]],
  ["vital", [0, 0, 1, 1]],
]);

/** `Band` in `combat/src/scorers/band.rs`. */
export function bandGraph(scorer: string, fields: unknown): Graph | undefined {
  const given = ["min", "optimal_min", "optimal_max", "max"].map((name) => dig(fields, name));
  const numbers = (list: unknown[]) => list.filter((one) => typeof one === "number");
  const corners = BANDS.get(scorer)?.map((usual, at) => {
    const [low, high] = [
      Math.max(...numbers(given.slice(0, at + 1))),
      Math.min(...numbers(given.slice(at))),
    ];
    return low > high ? NaN : clamp(usual, low, high);
  });
  const exponent = Number(dig(fields, "exponent") ?? 1);
  if (!corners || corners.some(Number.isNaN) || !(exponent > 0)) return undefined;
  const [min = 0, rise = 0, fall = 0, max = 0] = corners;
  const floor = dig(fields, "clamp_to_zero") === false ? 0.01 : 0;
  const shown = [...new Set(corners.filter((corner) => corner < ENDLESS))];
  const [first = 0, last = 0] = [shown[0], shown.at(-1)];
  const margin = (last - first || 5) * 0.12;
  return {
    from: first - margin,
    to: last + margin * (fall < ENDLESS ? 1 : 4),
    top: 1,
    at(x) {
      if (rise <= x && x <= fall) return 1;
      if (x <= min || x >= max) return floor;
      return Math.max(
        (x < rise ? (x - min) / (rise - min) : (max - x) / (max - fall)) ** exponent,
        floor,
      );
    },
    marks: shown.map((corner) => [corner, brief(corner)]),
    caption: `The score for each ${scorer}`,
  };
}
