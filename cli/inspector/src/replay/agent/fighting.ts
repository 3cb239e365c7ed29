import { bar, el, muted, table } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";
import { type Part, section, timeLink } from "./section";

export function cooldowns(cursor: Cursor): Part {
  const running = (track: "cooldowns" | "tree_cooldowns") =>
    cursor.mind?.[track].at(cursor.tick)?.filter(({ until }) => until > cursor.time) ?? [];
  const read = () => [...running("tree_cooldowns"), ...running("cooldowns")];
  return section(
    "Cooldowns",
    () => read().flatMap((cooldown) => [cooldown, cursor.time]),
    () => {
      const ofTree = running("tree_cooldowns").length;
      const rows = read().map(({ id, is_reaction, until, length }, at) => {
        const left = until - cursor.time;
        return [
          id,
          muted(at < ofTree ? "branch" : is_reaction ? "reaction" : "action"),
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
        el("div", { class: "entry" }, timeLink(cursor, time), outcome),
        table([], rows, "bars scores"),
      ];
    },
  );
}
