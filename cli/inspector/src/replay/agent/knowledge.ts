import { bar, el, muted, table } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";
import { actorLink, type Part, section } from "./section";

export function knowledge(cursor: Cursor): Part {
  const read = () => cursor.mind?.knows.at(cursor.tick) ?? [];
  return section("Knows", read, () => {
    const rows = read().map(({ source, awareness, level, senses, memory }) => [
      actorLink(cursor, source),
      el("span", {}, senses.join(", "), muted(memory ? ` at ${seconds(memory[0])}` : " now")),
      bar(awareness / 100, `${level} ${awareness} %`),
    ]);
    return [rows.length > 0 && table([], rows, "bars")];
  });
}

export function threat(cursor: Cursor): Part {
  const read = () => cursor.mind?.threat.at(cursor.tick);
  return section(
    "Threat",
    () => [read()],
    () => {
      const { rows = [], target, taunter } = read() ?? {};
      const most = Math.max(...rows.map(([, amount]) => amount));
      const cells = rows
        .toSorted((a, b) => b[1] - a[1])
        .map(([who, amount]) => [
          actorLink(cursor, who),
          muted(
            [who === target && "tops the table", who === taunter && "taunting"]
              .filter(Boolean)
              .join(", "),
          ),
          bar(amount / most, `${amount}`),
        ]);
      return [cells.length > 0 && table([], cells, "bars")];
    },
  );
}
