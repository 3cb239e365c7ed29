import { ACCENT, COOL, type Glyph } from "../../palette";
import type { Cursor } from "../cursor";

/** The events that are marked in a lane, by name. */
export const MARKS: [event: string, word: string, glyph: Glyph][] = [
  ["aborted", "abort", { shape: "M-3.5-8h7l-3.5 6z", colour: ACCENT }],
  ["reaction_started", "reaction", { shape: "M0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z", colour: COOL }],
  [
    "died",
    "death",
    { shape: "M-6-4l2-2l4 4l4-4l2 2l-4 4l4 4l-2 2l-4-4l-4 4l-2-2l4-4z", colour: "#ffffff" },
  ],
];

/** Goes to the chosen actor's next mark, or to the one before. */
export function goToMark(cursor: Cursor, direction: 1 | -1): void {
  const ticks = MARKS.flatMap(([event]) => {
    const track = cursor.actor?.entries.get(event);
    return (
      track?.ticks[
        direction > 0 ? track.indexAt(cursor.tick) + 1 : track.indexAt(cursor.tick - 1)
      ] ?? []
    );
  });
  if (ticks.length > 0) cursor.go(direction > 0 ? Math.min(...ticks) : Math.max(...ticks));
}
