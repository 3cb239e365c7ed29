/** The kinds of node, decorator and service that the schema knows. */

import { isRecord } from "../yaml";

export type Schema = Record<string, unknown>;

export type Category = "composite" | "task" | "condition" | "subtree" | "decorator" | "service";

/** A parameter that holds one child, a list of them, or a map of them by name. */
export interface SlotKind {
  name: string;
  form: "single" | "list" | "map";
  isRequired: boolean;
}

export interface Kind {
  name: string;
  category: Category;
  description: string;
  /** Where a decorator nests. The lowest is outermost. */
  order: number;
  /** The parameter that `name: value` sets. */
  shorthand: string | undefined;
  /** The schema of its parameters in full. */
  parameters: Schema;
  slots: SlotKind[];
}

export interface Kinds {
  /** Decorators are among them. */
  nodes: ReadonlyMap<string, Kind>;
  services: ReadonlyMap<string, Kind>;
  /** A schema and all that it offers as alternatives, with references followed. */
  formsOf(schema: unknown): Schema[];
}

/** The keys that the loader itself reads have no category in the schema. */
const LOADER_KINDS: Record<string, [Category, number]> = {
  when: ["decorator", 200],
  if: ["decorator", 300],
  do: ["composite", 0],
  subtree: ["subtree", 0],
  slot: ["subtree", 0],
};

export const SERVICES_ORDER = 600;
export const WHEN_OPTIONS = ["abort", "poll", "restart_on_change"];
export const SCHEDULE_KEYS = ["every", "deviation", "on_entry"];

/** What a child tells its parent, and the kinds of parent that listen. */
export const CHILD_KEYS: Record<string, string[]> = {
  weight: ["random_selector", "shuffled_sequence"],
  score: ["utility"],
};

export const recordOf = (value: unknown): Schema => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const known = new WeakMap<Schema, Kinds>();

export function kindsOf(schema: Schema): Kinds {
  const kinds = known.get(schema) ?? readKinds(schema);
  known.set(schema, kinds);
  return kinds;
}

function readKinds(schema: Schema): Kinds {
  const definitions = recordOf(schema.definitions);

  function formsOf(part: unknown): Schema[] {
    if (!isRecord(part)) return [];
    const name = typeof part.$ref === "string" ? part.$ref.replace("#/definitions/", "") : "";
    const inner = [part.anyOf, part.oneOf, part.allOf].flatMap(listOf);
    if (!name.startsWith("tree_")) inner.push(definitions[name]);
    return [part, ...inner.flatMap(formsOf)];
  }

  const isNode = (part: unknown) => formsOf(part).some((form) => form["x-key-type"] === "node");

  function slotsOf({ properties, required }: Schema): SlotKind[] {
    return Object.entries(recordOf(properties)).flatMap(([name, part]): SlotKind[] => {
      const isRequired = listOf(required).includes(name);
      const holds = (member: string) => formsOf(part).some((form) => isNode(form[member]));
      if (holds("items")) return [{ name, form: "list", isRequired }];
      if (holds("additionalProperties")) return [{ name, form: "map", isRequired }];
      return isNode(part) ? [{ name, form: "single", isRequired }] : [];
    });
  }

  function kindOf(name: string, part: unknown): Kind | undefined {
    const forms = formsOf(part);
    const first = (member: string) => forms.find((form) => member in form)?.[member];
    const [category = first("x-category"), order = first("x-order")] = LOADER_KINDS[name] ?? [];
    if (typeof category !== "string") return;
    const written = listOf(first("anyOf")).at(-1);
    const parameters =
      name in LOADER_KINDS ? {} : (formsOf(written).find((form) => !form.$ref) ?? {});
    return {
      name,
      category: category as Category,
      description: String(first("description") ?? "")
        .replace(/\s+/g, " ")
        .replaceAll("`", ""),
      order: Number(order ?? 0),
      shorthand: first("x-shorthand") as string | undefined,
      parameters,
      slots: category === "composite" ? slotsOf(parameters) : [],
    };
  }

  function kindsIn(definition: string): Map<string, Kind> {
    const map = formsOf(definitions[definition]).find((form) => form.properties);
    const kinds = Object.entries(recordOf(map?.properties)).flatMap(
      ([name, part]) => kindOf(name, part) ?? [],
    );
    return new Map(kinds.map((kind) => [kind.name, kind]));
  }

  return { nodes: kindsIn("tree_node"), services: kindsIn("tree_service"), formsOf };
}
