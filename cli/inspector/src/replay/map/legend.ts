import type { Recording } from "../../data/recording";
import { changeCheck, el, fill } from "../../dom";
import { icon } from "../../glyph";
import type { Part } from "../agent/section";
import { layerGlyph } from "./tactics";

const MAX_STATES = 12;

export function legend({ teams, states, layerNames }: Recording): Part {
  const [element, hasChanged] = [el("div", { class: "legend" }), changeCheck()];
  const update = () => {
    if (!hasChanged(teams.size, states.size, layerNames.size)) return;
    fill(element, [
      ...[...teams].map(([team, glyph]) =>
        el("span", {}, icon(glyph, "stroke"), team === null ? "no team" : `team ${team}`),
      ),
      ...[...states]
        .slice(0, MAX_STATES)
        .map(([state, glyph]) => el("span", {}, icon(glyph, "fill"), state)),
      ...[...layerNames].map((name, order) =>
        el("span", {}, icon(layerGlyph(order), "fill"), name),
      ),
    ]);
  };
  return { element, update };
}
