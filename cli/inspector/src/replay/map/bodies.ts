import type { Identity, Pool } from "../../data/format";
import type { Recording } from "../../data/recording";
import type { Painter } from "../../map/painter";
import { ACCENT, GROUND, INK, MUTED } from "../../palette";
import { along, type Figure } from "./figure";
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
  painter.line(
    [
      along(at, angle - 0.6, radius),
      along(at, angle, radius * 1.3 + 5),
      along(at, angle + 0.6, radius),
    ],
    { fill: team.colour },
  );
  painter.glyph(at, team, size, {
    fill: GROUND,
    stroke: stance?.ability ? "#fff" : team.colour,
    width: 2,
  });
  const state = recording.states.get(stance?.state ?? "");
  painter.glyph(at, team, size * 0.62, { fill: (state ?? team).colour });
  const [, amount = 1, max = 1] = figure.status?.vitals.find(([name]) => name === "health") ?? [];
  if (amount < max) {
    const [left, y] = [at[0] - radius, at[1] + radius + 4];
    painter.line(
      [
        [left, y],
        [left + 2 * radius, y],
      ],
      { stroke: GROUND, width: 4 },
    );
    painter.line(
      [
        [left, y],
        [left + (2 * radius * Math.max(amount, 0)) / max, y],
      ],
      { stroke: INK, width: 2 },
    );
  }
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
