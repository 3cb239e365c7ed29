import type { Identity, Pool } from "../../data/format";
import type { Recording } from "../../data/recording";
import type { Painter } from "../../map/painter";
import { ACCENT, GROUND, INK, MUTED } from "../../palette";
import { along, type Figure, roughly } from "./figure";
import { SQUARE } from "./tactics";

const CROSS = { shape: "M-4-4l8 8m0-8l-8 8", colour: MUTED };
const THING = { shape: SQUARE, colour: MUTED };

/** Of an actor that does not live: whether it never has. */
export const isThing = ({ team, is_agent }: Identity): boolean => team === null && !is_agent;

/** The outline and its shape tell the team, and the fill tells the state. */
export function drawBody(
  painter: Painter,
  recording: Recording,
  figure: Figure,
  isChosen: boolean,
): void {
  const { at, radius, angle, team, stance } = figure;
  const size = radius / 6;
  if (isChosen) painter.circle(at, radius + 7, { stroke: "#fff", width: 1.5 });
  if (!figure.isAlive && isThing(figure.identity))
    return painter.glyph(at, THING, 1.2, { fill: MUTED });
  if (!figure.isAlive) return painter.glyph(at, CROSS, size, { stroke: team.colour, width: 2 });
  const [heading, tip] = [roughly(angle), radius * 1.3 + 5];
  painter.stamp(at, tip + 1, `nose ${radius} ${heading} ${team.colour}`, (middle) => {
    const [left, right] = [
      along(middle, heading - 0.6, radius),
      along(middle, heading + 0.6, radius),
    ];
    painter.line([left, along(middle, heading, tip), right], { fill: team.colour });
  });
  const outline = stance?.ability ? "#fff" : team.colour;
  const fill = (recording.states.get(stance?.state ?? "") ?? team).colour;
  painter.stamp(at, tip, `body ${radius} ${outline} ${fill} ${team.shape}`, (middle) => {
    painter.glyph(middle, team, size, { fill: GROUND, stroke: outline, width: 2 });
    painter.glyph(middle, team, size * 0.62, { fill });
  });
  const [, amount = 1, max = 1] = figure.status?.vitals.find(([name]) => name === "health") ?? [];
  if (amount >= max) return;
  const [pen, left, top] = [
    painter.pen,
    Math.round(at[0] - radius),
    Math.round(at[1] + radius + 2),
  ];
  pen.fillStyle = GROUND;
  pen.fillRect(left, top, 2 * radius, 4);
  pen.fillStyle = INK;
  pen.fillRect(left, top + 1, Math.ceil((2 * radius * Math.max(amount, 0)) / max), 2);
}

export function poolText({ budget, free, cooling }: Pool): string {
  return (
    (budget === null ? "unlimited" : `${free} free of ${budget}`) +
    (cooling > 0 ? `, ${cooling} cooling` : "")
  );
}

export function drawLabel(
  painter: Painter,
  figure: Figure,
  tick: number,
  pools: Pool[],
  isNeeded: boolean,
): void {
  const { actor, stance, isAlive } = figure;
  const lines: [string, string][] = [[actor.name, INK]];
  const notes = new Map(actor.tactics.at(tick)?.notes);
  const parts = [
    stance?.state,
    stance?.role?.replace(/^role\./, ""),
    notes.get("job")?.replace(/^job\./, ""),
  ];
  const [doing, line] = [parts.filter(Boolean).join(" · "), notes.get("says")];
  if (isAlive ? doing : !isThing(figure.identity)) lines.push([isAlive ? doing : "dead", MUTED]);
  if (stance?.ability && isAlive) lines.push([stance.ability, ACCENT]);
  if (line) lines.push([`“${line}”`, INK]);
  for (const pool of isAlive ? pools : [])
    lines.push([`${pool.tag.replace(/^token\./, "")}: ${poolText(pool)}`, figure.team.colour]);
  const write = (shown: typeof lines) =>
    painter.label(figure.at, figure.radius + 8, shown, isNeeded);
  // A name alone may still fit.
  if (!write(lines) && lines.length > 1) write(lines.slice(0, 1));
}
