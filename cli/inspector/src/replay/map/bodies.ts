import type { Pool } from "../../data/format";
import type { Recording } from "../../data/recording";
import type { Painter } from "../../map/painter";
import { ACCENT, GROUND, INK, MUTED } from "../../palette";
import { along, type Figure } from "./figure";

const CROSS = { shape: "M-4-4l8 8m0-8l-8 8", colour: MUTED };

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
  pools: Pool[],
  isForced: boolean,
): void {
  const { actor, stance, isAlive } = figure;
  const lines: [string, string][] = [[actor.name, INK]];
  const doing = [stance?.state, stance?.role?.replace(/^role\./, "")].filter(Boolean).join(" · ");
  if (doing || !isAlive) lines.push([isAlive ? doing : "dead", MUTED]);
  if (stance?.ability && isAlive) lines.push([stance.ability, ACCENT]);
  for (const pool of isAlive ? pools : [])
    lines.push([`${pool.tag.replace(/^token\./, "")}: ${poolText(pool)}`, figure.team.colour]);
  painter.label(figure.at, figure.radius + 8, lines, isForced);
}
