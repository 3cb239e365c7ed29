/** The JSON Schema, boiled down to the few forms that a value may take. */

type Word = string | number | boolean;

interface JsonSchema {
  $ref?: string;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  type?: string | string[];
  const?: Word;
  enum?: Word[];
  description?: string;
  default?: unknown;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  definitions?: Record<string, JsonSchema>;
  "x-kind"?: string;
  "x-key-type"?: string;
  "x-direction"?: string;
  "x-registry"?: string;
}

/** What a schema says of all the forms below it. */
interface Notes {
  description?: string;
  /** Such as `seconds`, `tag` or `context`. */
  unit?: string;
  /** Set where a key or an expression may stand. */
  keyType?: string;
  isWritten?: boolean;
  /** `tree_node`, `tree_service`, or a registry such as `scorer`. */
  family?: string;
}

export type Form = Notes &
  (
    | { type: "word"; word: Word }
    | { type: "string" | "boolean" | "any" }
    | { type: "number"; isWhole: boolean; least: number }
    | { type: "list"; item: Spec; length?: number }
    | { type: "map"; fields: ReadonlyMap<string, Spec>; required: string[]; rest?: Spec }
  );
export type MapForm = Extract<Form, { type: "map" }>;
export type ListForm = Extract<Form, { type: "list" }>;

export interface Spec {
  description: string | undefined;
  default: unknown;
  /** Worked out when first asked for, since a tree's nodes hold nodes. */
  readonly forms: readonly Form[];
}

const NUMBER_OR_KEY: JsonSchema = { type: ["number", "string"], "x-key-type": "float" };
const ASSIGNMENT: JsonSchema[] = [{ type: "string" }, { type: "object" }];

/** A comment's lines are joined, and its paragraphs kept. */
const unwrapped = (text?: string) => text?.replace(/(?<!\n)\n(?!\n)/g, " ");

function specOf(schema: JsonSchema, root: JsonSchema, notes: Notes = {}): Spec {
  let forms: Form[] | undefined;
  return {
    description: unwrapped(schema.description),
    default: schema.default ?? undefined,
    get forms() {
      return (forms ??= formsOf(schema, root, notes));
    },
  };
}

function formsOf(schema: JsonSchema, root: JsonSchema, outer: Notes): Form[] {
  const name = schema.$ref?.split("/").at(-1);
  const notes: Notes = {
    description: unwrapped(schema.description) ?? outer.description,
    unit: schema["x-kind"] ?? outer.unit,
    keyType: name === "tree_condition" ? "condition" : (schema["x-key-type"] ?? outer.keyType),
    isWritten: schema["x-direction"]?.endsWith("out") ?? outer.isWritten,
    family: name?.startsWith("tree_") ? name : (schema["x-registry"] ?? outer.family),
  };
  const below = (parts: JsonSchema[]) => parts.flatMap((part) => formsOf(part, root, notes));
  if (name) return below([root.definitions?.[name] ?? {}]);
  // The schema leaves these two open, though their forms are known.
  if (schema["x-key-type"] === "condition") return below([{ $ref: "tree_condition" }]);
  if (schema["x-key-type"] === "assignments" && !outer.keyType) {
    const items = { anyOf: ASSIGNMENT };
    return below([...ASSIGNMENT, { type: "array", items }]);
  }
  const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (parts && !schema.properties) return below(parts);
  const words = schema.const === undefined ? schema.enum : [schema.const];
  if (words) return words.map((word) => ({ ...notes, type: "word", word }));
  return [schema.type ?? "any"].flat().flatMap((type) => plainForm(type, schema, root, notes));
}

function plainForm(type: string, schema: JsonSchema, root: JsonSchema, notes: Notes): Form[] {
  if (type === "string" || type === "boolean" || type === "any") return [{ ...notes, type }];
  if (type === "number" || type === "integer") {
    const least = schema.minimum ?? (schema.exclusiveMinimum ?? -Infinity) + 1;
    return [{ ...notes, type: "number", isWhole: type === "integer", least }];
  }
  if (type === "array") {
    const length = schema.minItems === schema.maxItems ? schema.minItems : undefined;
    const items = schema.items ?? (notes.keyType ? NUMBER_OR_KEY : {});
    const inherited = notes.keyType === "assignments" ? { keyType: notes.keyType } : {};
    return [{ ...notes, type: "list", item: specOf(items, root, inherited), length }];
  }
  if (type !== "object") return [];
  // Any other map without fields is that of a node without parameters.
  const isOpen = notes.keyType !== undefined || notes.unit !== undefined;
  const { properties, required = [], additionalProperties: more = isOpen && !properties } = schema;
  const fields = Object.entries(properties ?? {}).map(
    ([name, field]) => [name, specOf(field, root)] as const,
  );
  const rest = more ? specOf(more === true ? {} : more, root) : undefined;
  return [{ ...notes, type: "map", fields: new Map(fields), required, rest }];
}

export const ANY = specOf({}, {});

const documents = new WeakMap<object, Map<string, Spec>>();

/** The spec of one kind of document. */
export function documentSpec(schema: object | undefined, kind: string): Spec {
  if (!schema) return ANY;
  const specs = documents.get(schema) ?? new Map<string, Spec>();
  const root = schema as JsonSchema;
  const spec = specs.get(kind) ?? specOf(root.definitions?.[kind] ?? {}, root);
  documents.set(schema, specs.set(kind, spec));
  return spec;
}
