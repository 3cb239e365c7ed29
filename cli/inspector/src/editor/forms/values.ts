/** The values that a form writes: new ones, typed ones, and the same one in another form. */

import { parse, stringify } from "yaml";
import { entriesOf, formOf, longForm, variantName } from "../schema/match";
import type { Form, Spec } from "../schema/spec";
import { isRecord } from "../yaml";

export const isScalarForm = ({ type }: Form): boolean => type !== "list" && type !== "map";

/** The names of the things that a value may be, if it is one of several: a gate, say. */
export function variantsOf(spec: Spec): Map<string, Form> {
  const variants = new Map<string, Form>();
  if (spec.forms.filter(variantName).length < 2) return variants;
  for (const form of spec.forms) {
    const name =
      form.type === "word" && form.word !== false ? String(form.word) : variantName(form);
    if (name !== undefined && !variants.has(name)) variants.set(name, form);
  }
  return variants;
}

/** Gives a name that fits the place this many steps below the new value, if there is one. */
export type Guess = (steps: (string | number)[], spec: Spec) => string | undefined;

const below =
  (guess: Guess, step: string | number): Guess =>
  (steps, spec) =>
    guess([step, ...steps], spec);

export function blankOfForm(form: Form | undefined, spec: Spec, guess: Guess): unknown {
  switch (form?.type) {
    case "word":
      return form.word;
    case "boolean":
      return true;
    case "number":
      return Math.max(form.least, 1);
    case "list":
      return Array.from({ length: form.length ?? 0 }, () => 0);
    case "map":
      return Object.fromEntries(
        [...form.fields]
          .filter(([name]) => form.required.includes(name))
          .map(([name, field]) => [name, blank(field, below(guess, name))]),
      );
    default:
      if (form?.keyType === "condition") return true;
      return guess([], spec) ?? (form?.unit === "context" ? "self" : "");
  }
}

/** What a field starts as when it is added. */
export function blank(spec: Spec, guess: Guess): unknown {
  const [first] = spec.forms;
  if (first?.keyType === "assignments") return {};
  if (first?.keyType === "condition") return true;
  if (spec.default !== undefined && typeof spec.default !== "object") return spec.default;
  // A key is a better start than the origin.
  const key = first?.type === "list" && first.keyType ? guess([], spec) : undefined;
  return key ?? blankOfForm(first, spec, guess);
}

export function shownValue(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value);
  return stringify(value, {
    collectionStyle: "flow",
    flowCollectionPadding: false,
    lineWidth: 0,
  }).trim();
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The value that typed text stands for. Throws if the field can hold no such thing. */
export function typedValue(spec: Spec, text: string): unknown {
  const takes = (type: Form["type"]) =>
    spec.forms.some((form) => form.type === type || form.type === "any");
  const word = spec.forms.find((form) => form.type === "word" && String(form.word) === text);
  if (word?.type === "word") return word.word;
  if (takes("number") && NUMBER.test(text) && Number.isFinite(Number(text))) return Number(text);
  if (takes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  if ((takes("list") && /^\[.*\]$/.test(text)) || (takes("map") && /^\{.*\}$/.test(text))) {
    try {
      return parse(text, { logLevel: "error" });
    } catch {
      throw new Error("Write a list as [1, 0, 2], and a map as { name: value }.");
    }
  }
  if (takes("string")) return text;
  throw new Error(takes("number") ? "This must be a number." : "Choose one from the list.");
}

export interface Reshaping {
  label: string;
  description: string;
  /** `kept` stands for the part at these steps of the old value, as it is written. */
  make(kept: (...steps: (string | number)[]) => unknown, guess: Guess): unknown;
}

function nameOfForm(form: Form): string {
  if (form.type === "word" && form.word === false) return "Off";
  if (form.type === "list") return form.length === 3 ? "A point" : "A list";
  return form.type === "map" ? "Fields" : "One value";
}

/** The other ways in which a value may be written. Those that keep it come first. */
export function reshapings(spec: Spec, value: unknown): Reshaping[] {
  const form = formOf(spec, value);
  const found = new Map<string, Reshaping>();
  const offer = (name: string, label: string, description: string, make: Reshaping["make"]) =>
    found.has(name) || found.set(name, { label, description, make });
  const long = form && longForm(spec, form);
  if (long)
    offer(
      "Fields",
      "Long form",
      `It becomes \`${long.main}\`, and other fields can be added.`,
      (kept) => ({ [long.main]: kept() }),
    );
  const [only, ...more] = Array.isArray(value) ? [...value.entries()] : entriesOf(value);
  const short = only && more.length === 0 ? formOf(spec, only[1]) : undefined;
  if (
    only &&
    short &&
    short !== form &&
    (!isRecord(value) || longForm(spec, short)?.main === only[0])
  )
    offer(nameOfForm(short), "Short form", "The same, written without the rest.", (kept) =>
      kept(only[0]),
    );
  for (const other of spec.forms) {
    const name = nameOfForm(other);
    const isEmptyMap = other.type === "map" && other.fields.size === 0 && !other.rest;
    const isVariant =
      variantsOf(spec).size > 0 &&
      (other.type === "map" || other.type === "word") &&
      name !== "Off";
    if ((form && name === nameOfForm(form)) || isEmptyMap || isVariant) continue;
    if (other.type === "list" && !other.length && formOf(other.item, value))
      offer(name, name, "It becomes the first item.", (kept) => [kept()]);
    offer(name, name, "It replaces what is there.", (_, guess) => blankOfForm(other, spec, guess));
  }
  return [...found.values()];
}
