import { suggestValues } from "../names/suggest";
import { kindsNamed } from "../names/references";
import type { ListForm, Spec } from "../schema/spec";
import { IconButton } from "../shell/icon";
import { useProject } from "../shell/hooks";
import type { Address } from "../workspace";
import { removeAt, setValue, snippetAt } from "../yaml";
import { Combo, Picker } from "./combo";
import { type FormScope, stepsOf, useForm } from "./context";
import { type Guess, isScalarForm, reshapings, shownValue, typedValue } from "./values";

/** Starts a name off with the first that fits. */
export const guessAt =
  ({ links, document, value }: FormScope, address: Address): Guess =>
  (steps, spec) => {
    const type = spec.forms[0]?.keyType;
    const options = suggestValues(links, document, value, [...stepsOf(address), ...steps], spec);
    const fits = (detail = "") =>
      !type ||
      type === "any" ||
      detail === type ||
      (type === "place" && /^(point|actor)$/.test(detail));
    return options.find(({ detail }) => fits(detail))?.label;
  };

export interface ValueProps {
  label: string;
  address: Address;
  spec: Spec;
  value: unknown;
  /** Writes a value that is not in the file yet. */
  create?: (value: unknown) => void;
  /** Whether emptying it takes it away. */
  isOptional?: boolean;
}

/** Anything that fits on a line. */
export function Scalar({ label, address, spec, value, create, isOptional }: ValueProps) {
  const scope = useForm();
  const project = useProject();
  const { links, document, edit } = scope;
  const write =
    create ?? ((next: unknown) => edit(`Set ${label}`, (text) => setValue(text, address, next)));
  const forms = spec.forms.filter(isScalarForm);
  const ticked = value ?? spec.default;
  if (
    typeof ticked === "boolean" &&
    forms.length > 0 &&
    forms.every(({ type }) => type === "boolean")
  )
    return (
      <input type="checkbox" aria-label={label} checked={ticked} onChange={() => write(!ticked)} />
    );
  if (typeof value === "string" && /\n./.test(value))
    return (
      <textarea
        key={value}
        className="ed-input"
        aria-label={label}
        rows={3}
        defaultValue={value}
        onBlur={({ target }) => write(target.value)}
      />
    );
  const isChoice =
    forms.length > 0 && forms.every(({ type }) => type === "word" || type === "boolean");
  const isExpression = forms.some(
    ({ keyType, type }) => type === "any" || (keyType && !/^(name|tag|enum)$/.test(keyType)),
  );
  const enter = (typed: string) => {
    if (typed !== "") write(typedValue(spec, typed));
    else if (isOptional && !create) edit(`Remove ${label}`, (text) => removeAt(text, address));
    else if (!create) write(forms.some(({ type }) => type === "any") ? null : typedValue(spec, ""));
  };
  const [named] = kindsNamed(document.kind, scope.value, stepsOf(address)).flatMap((kind) =>
    links.named(kind, value, document),
  );
  const usual = shownValue(spec.default).replace(/^(\[\]|\{\})$/, "");
  return (
    <>
      <Combo
        label={label}
        value={shownValue(value).trimEnd()}
        placeholder={usual}
        mode={isChoice ? "choice" : isExpression ? "expression" : "text"}
        options={() => suggestValues(links, document, scope.value, stepsOf(address), spec)}
        enter={enter}
      />
      {forms[0]?.unit === "seconds" && <span className="muted">s</span>}
      {named && (
        <IconButton
          icon="open"
          label={`Open ${named.name}`}
          onClick={() => project.select({ path: named.path, address: [named.index], by: "other" })}
        />
      )}
    </>
  );
}

/** A point, or a pair such as a range. */
export function Tuple({
  label,
  address,
  form,
  items,
}: {
  label: string;
  address: Address;
  form: ListForm;
  items: unknown[];
}) {
  return items.map((item, at) => (
    <Scalar
      key={at}
      label={`${label} ${items.length === 3 ? "xyz"[at] : at + 1}`}
      address={[...address, at]}
      spec={form.item}
      value={item}
    />
  ));
}

/** Offers the other ways in which the value may be written. */
export function Reshape({ label, address, spec, value }: ValueProps) {
  const scope = useForm();
  const choices = reshapings(spec, value);
  if (choices.length === 0) return null;
  const pick = (name: string) =>
    scope.edit(`Reshape ${label}`, (text) => {
      const kept = (...steps: (string | number)[]) =>
        snippetAt(text, [...address, ...steps], false);
      const choice = choices.find((one) => one.label === name);
      return choice ? setValue(text, address, choice.make(kept, guessAt(scope, address))) : text;
    });
  return (
    <Picker label={`Write ${label} in another form`} options={() => choices} pick={pick}>
      ⋯
    </Picker>
  );
}

export function Remove({ label, address }: { label: string; address: Address }) {
  const { edit } = useForm();
  return (
    <IconButton
      icon="close"
      label={`Remove ${label}`}
      onClick={() => edit(`Remove ${label}`, (text) => removeAt(text, address))}
    />
  );
}
