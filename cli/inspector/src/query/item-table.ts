import type { Column, Limit, OptionPicture } from "../data/format";
import { bar, type Child, el, muted, table } from "../dom";
import { place } from "../words";
import { brokenLimit, droppedBy, pickedAs, testName, valueText } from "./run";

/** What became of one item, and what every test made of it. */
export function itemTable(
  option: OptionPicture,
  item: number,
  limits: (Limit | null)[] = [],
): Child[] {
  const [position, outcome] = [option.positions[item], option.outcomes[item]];
  if (!position) return [];
  const [dropper, pick] = [option.tests[droppedBy(outcome) ?? -1], pickedAs(outcome)];
  let fate = outcome === "off_navmesh" ? "Off the navmesh" : "Passed";
  if (outcome === "taken") fate = "Claimed by another";
  if (dropper) fate = `Dropped by ${testName(dropper)}`;
  if (pick !== undefined) fate = pick === 0 ? "Picked first" : `Pick ${pick + 1}`;
  const scoreBar = ({ scores }: { scores: Column }) => {
    // A test's scores are weighted, so they may pass 1.
    const [score, full] = [
      scores[item],
      scores.reduce<number>((most, other) => Math.max(most, other ?? 0), 1000),
    ];
    return typeof score === "number" ? bar(score / full, (score / 1000).toFixed(3)) : "";
  };
  const rows = option.tests.map((test): Child[] => {
    const value = test.values[item];
    const unmeasured = muted(test === dropper ? "none" : "not run");
    return [
      testName(test),
      typeof value === "number" ? valueText(test, value) : unmeasured,
      test === dropper ? el("span", { class: "warm" }, "dropped") : scoreBar(test),
    ];
  });
  rows.push([el("b", {}, "total"), "", scoreBar(option)]);
  const [limit, value] = [limits[droppedBy(outcome) ?? -1], dropper?.values[item]];
  const breach =
    dropper &&
    (typeof value === "number"
      ? limit && `It has ${valueText(dropper, value)}, and ${brokenLimit(limit, dropper, value)}.`
      : "The test found no value for it.");
  return [
    el("p", {}, el("b", {}, fate), " ", muted(`at ${place(position)}`)),
    breach && el("p", { class: "warm" }, breach),
    table(["Test", "Value", "Score"], rows, "figures"),
  ];
}
