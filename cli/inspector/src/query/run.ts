import type { Limit, OptionPicture, Outcome, Point, TestPicture } from "../data/format";

export const pickedAs = (outcome: Outcome | undefined): number | undefined =>
  typeof outcome === "object" ? outcome.picked : undefined;

export const droppedBy = (outcome: Outcome | undefined): number | undefined =>
  typeof outcome === "object" ? outcome.dropped : undefined;

export const hasPassed = (outcome: Outcome | undefined): boolean =>
  outcome === "survived" || outcome === "taken" || pickedAs(outcome) !== undefined;

export const testName = ({ name, line }: TestPicture): string => `${name}:${line}`;

export function valueText(test: TestPicture, value: number): string {
  if (test.is_yes_no) return value > 0 ? "yes" : "no";
  return Math.abs(value) > 1e15 ? "∞" : (value / 1000).toFixed(2);
}

/**
 * The limit that a value, in thousandths, broke. Against several members the value is a blend,
 * which may lie within the limits. `src/record/format/limits.rs` says the same.
 */
export function brokenLimit(
  { min, max, is_for_any }: Limit,
  test: TestPicture,
  value: number,
): string {
  const members = is_for_any ? " for one member" : " for every member";
  if (test.is_yes_no && min === 1 && max === null)
    return `must be yes${value === 0 ? "" : members}`;
  if (test.is_yes_no && min === null && max === 0)
    return `must be no${value === 1000 ? "" : members}`;
  if (min !== null && value / 1000 < min) return `must be at least ${min}`;
  if (max !== null && value / 1000 > max) return `must be at most ${max}`;
  const range =
    min === null ? `at most ${max}` : max === null ? `at least ${min}` : `from ${min} to ${max}`;
  return `must be ${range}${members}`;
}

/**
 * The item of a new run that an item of the last has become: the one in its place, or if the
 * points have moved, the one of its number, or if there are more or fewer, the nearest.
 */
export function successor(item: number, before: Point[], now: Point[]): number | undefined {
  const was = before[item];
  if (!was || now.length === 0) return undefined;
  const gaps = now.map(([x, y, z]) => Math.hypot(x - was[0], y - was[1], z - was[2]));
  const least = gaps.reduce((a, b) => Math.min(a, b));
  return gaps[item] === least || (least > 0 && now.length === before.length)
    ? item
    : gaps.indexOf(least);
}

/** The items, picks first and then by falling score, with the dropped ones last. */
export function ranking({ outcomes, scores }: OptionPicture): number[] {
  const place = (item: number) =>
    pickedAs(outcomes[item]) ??
    outcomes.length + (hasPassed(outcomes[item]) ? 0 : outcomes[item] === "off_navmesh" ? 2 : 1);
  return [...outcomes.keys()].sort(
    (a, b) => place(a) - place(b) || (scores[b] ?? 0) - (scores[a] ?? 0),
  );
}

/** What colours the points: the total, one test's score, or its value if it only filters. */
export interface Shading {
  title: string;
  ends: [string, string];
  /** From 0 to 1, or nothing for an item that is drawn as dropped. */
  share(item: number): number | undefined;
}

export function shading(option: OptionPicture, shown: number | undefined): Shading {
  const test = option.tests[shown ?? -1];
  const isScored = !test || test.scores.some((score) => score !== null);
  const column = isScored ? (test ?? option).scores : test.values;
  const isShaded = (item: number) =>
    isScored
      ? hasPassed(option.outcomes[item])
      : droppedBy(option.outcomes[item]) !== shown && column[item] !== null;
  const numbers = column.flatMap((number, item) => (isShaded(item) ? (number ?? 0) : []));
  // The colours span what occurs, since the best few per cent are what a designer compares.
  const [low, high] = [
    numbers.reduce((a, b) => Math.min(a, b), Infinity),
    numbers.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const text = (number: number) =>
    numbers.length === 0 ? "" : isScored ? (number / 1000).toFixed(2) : valueText(test, number);
  return {
    title: test ? `${isScored ? "Score" : "Value"} of ${testName(test)}` : "Total score",
    ends: [text(low), text(high)],
    share: (item) =>
      !isShaded(item) ? undefined : high > low ? ((column[item] ?? 0) - low) / (high - low) : 1,
  };
}
