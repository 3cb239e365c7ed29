import { bar, type Child, el, muted, table } from "../../dom";
import { icon } from "../../glyph";
import { place } from "../../words";
import type { Cursor } from "../cursor";
import { isThing, poolText } from "../map/bodies";
import { actorLink, type Part, section } from "./section";

/** What anyone could see of the chosen actor, and the token pools of it and its target. */
export function summary(cursor: Cursor): Part {
  const { recording } = cursor;
  const read = () => {
    const { actor, tick } = cursor;
    const [stance, pose] = [actor?.stance.at(tick), actor?.pose(tick)];
    const targetPools = recording.actor(stance?.target)?.pools.at(tick);
    return [
      pose && place(pose.position),
      actor?.identity.at(tick),
      actor?.status.at(tick),
      stance,
      actor?.pools.at(tick),
      targetPools,
      actor?.tactics.at(tick),
    ] as const;
  };
  return section(
    "Now",
    () => [...read()],
    () => {
      const [position, identity, status, stance, ownPools, targetPools, tactics] = read();
      if (!position) return [muted("It is not in the world at this time.")];
      const glyph = recording.states.get(stance?.state ?? "");
      const owned = [
        ...(ownPools ?? []).map((pool) => [cursor.actor?.who, pool] as const),
        ...(targetPools ?? []).map((pool) => [stance?.target, pool] as const),
      ];
      const pools = owned.map(([owner, pool]): Child[] => {
        const holders = pool.holders
          .slice(0, 8)
          .flatMap((who, at) => [at === 0 ? ", held by " : ", ", actorLink(cursor, who)]);
        return [
          el("span", {}, `${pool.tag} on `, actorLink(cursor, owner ?? -1)),
          el("span", {}, poolText(pool), ...holders, pool.holders.length > 8 && ", …"),
        ];
      });
      const rows: Child[][] = [
        [
          "state",
          status?.is_alive === false
            ? identity && isThing(identity)
              ? "a thing"
              : "dead"
            : glyph && el("span", {}, icon(glyph, "fill"), stance?.state),
        ],
        [
          "target",
          typeof stance?.target === "number" &&
            el("span", {}, actorLink(cursor, stance.target), stance.role && ` as ${stance.role}`),
        ],
        ["ability", stance?.ability],
        ...(status?.vitals ?? []).map(([name, amount, max]) => [
          name,
          bar(amount / max, `${amount} of ${max}`),
        ]),
        ...pools,
        ...(tactics?.notes ?? []),
        ["tags", status?.tags.join(", ")],
        ["position", position],
      ];
      return [
        table(
          [],
          rows.filter(([, value]) => value),
          "facts",
        ),
        identity?.is_agent && !identity.is_watched && muted("Its mind was not recorded."),
      ];
    },
  );
}
