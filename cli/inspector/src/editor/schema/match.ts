import { isRecord } from "../yaml";
import { ANY, documentSpec, type Form, type MapForm, type Spec } from "./spec";

export type Steps = readonly (string | number)[];

export const entriesOf = (value: unknown): [string, unknown][] =>
  isRecord(value) ? Object.entries(value) : [];

/** A list's items, or a value that stands for a list of one. */
export const itemsOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

export function dig(value: unknown, ...steps: Steps): unknown {
  for (const step of steps) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step))
      return undefined;
    value = (value as Record<string | number, unknown>)[step];
  }
  return value;
}

export const startsWith = (steps: Steps, start: Steps): boolean =>
  start.every((step, at) => step === steps[at]);

/** How well a value fits a form. At 0 it does not. */
function fit(form: Form, value: unknown): number {
  switch (form.type) {
    case "any":
      return 1;
    case "word":
      return form.word === value ? 9 : 0;
    case "list":
      if (!Array.isArray(value)) return 0;
      return value.length === 0 || formOf(form.item, value[0]) ? 3 : 2;
    case "map": {
      if (!isRecord(value)) return 0;
      const known = Object.keys(value).filter((name) => form.fields.has(name)).length;
      return known > 0 ? 4 + known : form.rest ? 3 : 2;
    }
    default:
      return typeof value === form.type ? 3 : 0;
  }
}

/** The form that a value is written in, even if it has errors inside. */
export function formOf(spec: Spec, value: unknown): Form | undefined {
  let best: Form | undefined;
  let most = 0;
  for (const form of spec.forms) {
    const score = fit(form, value);
    if (score > most) [best, most] = [form, score];
  }
  return best;
}

export function childSpec(form: Form | undefined, step: string | number): Spec {
  if (form?.type === "list") return form.item;
  return (form?.type === "map" && (form.fields.get(String(step)) ?? form.rest)) || ANY;
}

/** The spec of the value itself, and then that of each step down from it. */
export function specsAlong(spec: Spec, value: unknown, steps: Steps): Spec[] {
  const specs = [spec];
  for (const step of steps) {
    spec = childSpec(formOf(spec, value), step);
    value = dig(value, step);
    specs.push(spec);
  }
  return specs;
}

/** The schema describes a route only where `patrol` takes one, but keys are given routes too. */
export function routeSpec(schema: object | undefined): Spec {
  const patrol = { root: { patrol: { route: [] } } };
  const { forms } =
    specsAlong(documentSpec(schema, "tree"), patrol, ["root", "patrol", "route"]).at(-1) ?? ANY;
  const written = forms
    .filter(({ type }) => type !== "string")
    .map((form) => ({ ...form, keyType: undefined }));
  return { description: "A patrol route.", default: undefined, forms: written };
}

export const isNode = (spec: Spec): boolean => spec.forms[0]?.family === "tree_node";

/** The name of a map such as `{ top: 3 }`, whose one field says which of several things it is. */
export const variantName = (form: Form): string | undefined =>
  form.type === "map" && form.fields.size === 1 && !form.rest ? form.required[0] : undefined;

const likeness = (form: Form) =>
  [form.type, form.unit, form.keyType, form.type === "word" && form.word].join();

/** The long form of a short one, and the field that the short one stands for. */
export function longForm(spec: Spec, short: Form): { form: MapForm; main: string } | undefined {
  for (const form of spec.forms) {
    if (form.type !== "map" || form === short || form.family === "tree_node") continue;
    const alike = [...form.fields].filter(([, field]) =>
      field.forms.some((one) => likeness(one) === likeness(short)),
    );
    const [main] =
      alike.find(([, field]) => field.description === short.description) ?? alike[0] ?? [];
    // A level's name or file is not its mesh.
    if (main === undefined || main === "geometry") continue;
    if (form.required.every((name) => name === main)) return { form, main };
  }
  return undefined;
}
