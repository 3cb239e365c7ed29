import type { ListForm } from "../schema/spec";
import { IconButton } from "../shell/icon";
import type { Address } from "../workspace";
import { insertAt, moveItem } from "../yaml";
import { Picker } from "./combo";
import { useForm } from "./context";
import { guessAt, Remove } from "./controls";
import { Field } from "./field";
import { blank, blankOfForm, variantsOf } from "./values";

interface Props {
  label: string;
  address: Address;
  form: ListForm;
  items: unknown[];
}

/** The items of a list, and a way to add one. */
export function Items({ label, address, form: { item: spec }, items }: Props) {
  const scope = useForm();
  const end: Address = [...address, items.length];
  const guess = guessAt(scope, end);
  const add = (value: unknown) =>
    scope.edit(`Add to ${label}`, (text) => insertAt(text, address, items.length, value), end);
  const move = (at: number, to: number) =>
    scope.edit(`Reorder ${label}`, (text) => moveItem(text, [...address, at], address, to), [
      ...address,
      to,
    ]);
  const choices = [...variantsOf(spec)].map(([label, form]) => ({
    label,
    description: form.description,
    make: () => blankOfForm(form, spec, guess),
  }));
  // A map that needs no field in particular, such as a query's test, starts with one that is chosen.
  const [first] = spec.forms;
  if (choices.length === 0 && first?.type === "map" && first.required.length === 0)
    for (const [label, field] of first.fields)
      choices.push({
        label,
        description: field.description,
        make: () => ({ [label]: blank(field, guessAt(scope, [...end, label])) }),
      });
  const last = items.at(-1);
  const isRepeated = first?.type === "list" || /\/rows$/.test(address.join("/"));
  return (
    <>
      {items.map((value, at) => (
        <Field
          key={at}
          label={`${label} ${at + 1}`}
          title={<span className="muted">{at + 1}</span>}
          address={[...address, at]}
          {...{ spec, value }}
          tools={
            <>
              <IconButton
                icon="up"
                label="Move up"
                disabled={at === 0}
                onClick={() => move(at, at - 1)}
              />
              <IconButton
                icon="down"
                label="Move down"
                disabled={at === items.length - 1}
                onClick={() => move(at, at + 1)}
              />
              <Remove label={`${label} ${at + 1}`} address={[...address, at]} />
            </>
          }
        />
      ))}
      <div className="ed-add">
        {choices.length > 0 ? (
          <Picker
            label={`Add to ${label}`}
            options={() => choices}
            pick={(name) => add(choices.find((one) => one.label === name)?.make())}
          >
            + Item
          </Picker>
        ) : (
          <button
            aria-label={`Add to ${label}`}
            onClick={() => add(isRepeated && last ? last : blank(spec, guess))}
          >
            + Item
          </button>
        )}
      </div>
    </>
  );
}
