/** Which fields name other documents. The schema knows them only as text. */

import { dig, itemsOf, type Steps } from "../schema/match";

const SETS = ["action_set", "reaction_set"];

/** Each pattern is held against a document's kind and the names of the fields down to a value. */
const FIELDS: [RegExp, string][] = [
  [/^archetype\/extends$|^scene\/actors\/archetype$/, "archetype"],
  [/^archetype\/(tree|slots\/[^/]+)$|^scene\/(actors|.*\/set_tree)\/tree$/, "tree"],
  [/^tree\/root\/(.*\/)?subtree$/, "tree"],
  [/^archetype\/squad$/, "squad"],
  [/^archetype\/targeting\/roles$/, "role_set"],
  [/^archetype\/actions(\/default|\/roles\/[^/]+)?$|\/override_sets\/actions$/, "action_set"],
  [/^archetype\/reactions(\/default|\/roles\/[^/]+)?$|\/override_sets\/reactions$/, "reaction_set"],
  [/^scene\/level$/, "level"],
  [/^scene\/actors\/body$/, "body"],
  [/^tree\/root\/.*\/perceive(\/mapping)?$/, "mapping"],
  [/^tree\/root\/(.*\/)?((query|check_point)\/run|cover|cover\/query)$/, "query"],
  [/^role_set\/roles\/positioning$/, "query"],
  [/^tree\/root\/(.*\/)?use(\/object)?$/, "object"],
  // A stop on a route.
  [/\/(keys\/[^/]+|default|with\/[^/]+|set\/[^/]+)(\/points)?\/use$/, "object"],
  [/^tree\/(blackboard|arguments)\/[^/]+(\/enum|\/type)?$/, "enum"],
];

/** The maps whose entries are named by the user, who may call one `subtree` or `use`. */
const FREE = /\/(with|keys|set|on_(start|end|success|failure|abort))\/[^/]+$/;

export const trail = (kind: string, steps: Steps): string =>
  [kind, ...steps.filter((step) => typeof step === "string")].join("/");

/** The events and the field of the scene's pattern that these steps lead into. */
export function patternAt(document: unknown, steps: Steps) {
  for (let at = steps.length - 1; at > 0; at--) {
    const pattern = dig(document, ...steps.slice(0, at));
    const events = itemsOf(dig(pattern, "event"));
    if (events.length > 0) return { pattern, events, field: String(steps[at]) };
  }
  return undefined;
}

/** The kinds of document that the value at these steps may name. */
export function kindsNamed(kind: string, document: unknown, steps: Steps): string[] {
  const fields = trail(kind, steps);
  if (steps.length === 1 && steps[0] === kind) return [];
  if (kind === "scene") {
    const { events, field = "" } = patternAt(document, steps) ?? {};
    if (["query", "tree", "squad", "object"].includes(field)) return [field];
    if (events?.includes("set_changed") && ["old", "new"].includes(field)) return SETS;
    if (/\/(provide_sets|set_default_set)\/set$/.test(fields))
      return dig(document, ...steps.slice(0, -1), "kind") === "reactions"
        ? SETS.slice(1)
        : SETS.slice(0, 1);
  }
  // The items of an enum that is written in place are its values.
  if (FREE.test(fields) || (kind === "tree" && typeof steps.at(-1) === "number")) return [];
  return FIELDS.filter(([pattern]) => pattern.test(fields)).map(([, named]) => named);
}
