import { bar, el, muted, table } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";
import { type Part, section, tickLink } from "./section";

export function cooldowns(cursor: Cursor): Part {
  const read = () =>
    cursor.mind?.cooldowns.at(cursor.tick)?.filter(({ until }) => until > cursor.time) ?? [];
  return section(
    "Cooldowns",
    () => read().flatMap((cooldown) => [cooldown, cursor.time]),
    () => {
      const rows = read().map(({ id, is_reaction, until, length }) => {
        const left = until - cursor.time;
        return [
          id,
          muted(is_reaction ? "reaction" : "action"),
          bar(left / 1e6 / length, `${seconds(left)} left`),
        ];
      });
      return [rows.length > 0 && table([], rows, "bars")];
    },
  );
}

export function actionScores(cursor: Cursor): Part {
  const read = () => cursor.mind?.decision.at(cursor.tick);
  return section(
    "Last action scores",
    () => [read()],
    () => {
      const decision = read();
      if (!decision) return [];
      const { time, set, chosen, thwarted, candidates } = decision;
      const best = Math.max(...candidates.map(({ score }) => score ?? 0));
      const rows = candidates.map(({ id, score, reason }) => [
        id === chosen ? el("mark", {}, id) : id,
        muted(reason),
        score !== null && bar(score / best, score.toFixed(3)),
      ]);
      const outcome = ` chose ${chosen ?? "nothing"} from ${set}${thwarted === null ? "" : `, but ${thwarted}`}`;
      return [
        el("div", { class: "entry" }, tickLink(cursor, cursor.recording.tickAt(time)), outcome),
        table([], rows, "bars scores"),
      ];
    },
  );
}
