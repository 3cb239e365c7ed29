import { el, muted, table } from "../../dom";
import type { Cursor } from "../cursor";
import { type Part, isRecent, section, tickLink } from "./section";

/** Every key. One that changed in the last second is marked, and says what it held before. */
export function blackboard(cursor: Cursor): Part {
  const read = () => {
    const { recording, mind, tick } = cursor;
    const names = recording.trees.get(mind?.branch.at(tick)?.tree ?? -1)?.keys ?? [];
    return names.map((name) => {
      const track = mind?.keys.get(name);
      const at = track?.indexAt(tick) ?? -1;
      const [since, old] = [track?.ticks[at] ?? 0, track?.values[at - 1]];
      return {
        name,
        value: track?.values[at],
        old,
        since,
        isNew: !!old && isRecent(cursor, since),
      };
    });
  };
  return section(
    "Blackboard",
    () => read().flatMap(({ value, isNew }) => [value, isNew]),
    () => {
      const rows = read().map(({ name, value, old, since, isNew }) => {
        const text = value?.[0] ?? "unset";
        const shown = isNew
          ? el(
              "span",
              {},
              el("mark", {}, text),
              el("span", { class: "muted was" }, `was ${old?.[0] ?? ""}`),
            )
          : text === "unset"
            ? muted(text)
            : text;
        return [name, shown, old && tickLink(cursor, since)];
      });
      return [rows.length > 0 && table([], rows, "facts keys")];
    },
  );
}
