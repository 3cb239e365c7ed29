import { use } from "react";
import { faultInName } from "../names/rename";
import { suggestEntries } from "../names/suggest";
import { spaced } from "../project/documents";
import { childSpec, entriesOf, formOf, isNode, longForm, routeSpec } from "../schema/match";
import { ANY, type MapForm, type Spec } from "../schema/spec";
import { CommandsContext } from "../shell/commands";
import { IconButton } from "../shell/icon";
import type { Address } from "../workspace";
import { renameMapKey, setValue, snippetAt } from "../yaml";
import { Combo, Picker } from "./combo";
import { stepsOf, useForm } from "./context";
import { guessAt, Remove } from "./controls";
import { Field } from "./field";
import { Faults } from "./row";
import { blank, isScalarForm } from "./values";

/** Children are the graph's to show. */
const holdsNodes = (spec: Spec) =>
  isNode(spec) || spec.forms.some((form) => isNode(childSpec(form, form.type === "list" ? 0 : "")));

/** The maps whose entries declare keys, which other places then name. */
const DECLARING = /^(tree\/(blackboard|arguments)|query\/(parameters|contexts))$/;

/** An entry whose name is the user's own. */
function Entry({
  address,
  spec,
  value,
  isKey,
}: {
  address: Address;
  spec: Spec;
  value: unknown;
  isKey: boolean;
}) {
  const { document, edit } = useForm();
  const commands = use(CommandsContext);
  const name = String(address.at(-1));
  const thing = { document, key: name };
  const rename = (next: string) => {
    if (next === "") throw new Error("It needs a name.");
    edit(`Rename ${name}`, (text) => renameMapKey(text, address, next));
  };
  const tools = (
    <>
      {isKey && (
        <IconButton
          icon="uses"
          label={`Uses of ${name}`}
          onClick={() => commands.showUses(thing)}
        />
      )}
      {isKey && (
        <IconButton icon="rename" label={`Rename ${name}`} onClick={() => commands.rename(thing)} />
      )}
      <Remove label={name} address={address} />
    </>
  );
  const title = isKey ? (
    <code className="ed-cut">{name}</code>
  ) : (
    <Combo label={`The name of ${name}`} value={name} enter={rename} />
  );
  return <Field label={name} {...{ title, address, spec, value, tools }} />;
}

interface Props {
  address: Address;
  /** Without one, any names may be given any values. */
  form: MapForm | undefined;
  value: unknown;
  /** The value is a short form, and stands for this field. */
  main?: string;
  /** The value is a bare word, and its fields would go under this name. */
  bare?: string;
  /** Shows the fields that are left out too, so that they can be typed in. */
  showsUnset?: boolean;
  /** Only the fields that pass this are shown or offered. */
  only?: (name: string) => boolean;
  /** Makes the file ready for a field, as by turning a word into a map. */
  prepare?: (text: string) => string;
}

/** The fields of a map, and a way to add one. */
export function Members({
  address,
  form,
  value,
  main,
  bare,
  showsUnset,
  only = () => true,
  prepare = (text) => text,
}: Props) {
  const scope = useForm();
  const { document, links } = scope;
  const given = new Map(main === undefined ? entriesOf(value) : [[main, value]]);
  const known = [...(form?.fields ?? [])].filter(([name, spec]) => only(name) && !holdsNodes(spec));
  const isKey = DECLARING.test([document.kind, ...stepsOf(address)].join("/"));
  const isFree = !form || form.rest !== undefined || address.at(-1) === "with";
  const addressOf = (name: string): Address =>
    name === main ? address : bare ? [...address, bare, name] : [...address, name];

  const specOf = (name: string) => {
    const trees =
      address.at(-1) === "keys" ? links.ownersOfEntries(document, stepsOf(address)) : [];
    const isRoute = trees.some((tree) => links.keys(tree).get(name)?.type === "route");
    return isRoute ? routeSpec(links.files.schema) : childSpec(form, name);
  };

  const put = (name: string, next: unknown, takesFocus: boolean) =>
    scope.edit(
      `Set ${name}`,
      (old) => {
        const text = prepare(old);
        if (bare) return setValue(text, address, { [bare]: { [name]: next } });
        if (main === undefined)
          return setValue(text, addressOf(name), next, address.length === 1 ? "root" : undefined);
        return setValue(text, address, { [main]: snippetAt(text, address, false), [name]: next });
      },
      takesFocus ? addressOf(name) : undefined,
    );
  const add = (name: string) => {
    const fault = isKey ? faultInName(name, true) : undefined;
    if (fault || given.has(name)) throw new Error(fault ?? `There is already a ${name} here.`);
    const spec = specOf(name);
    put(
      name,
      name === "keys" && spec.forms[0]?.type === "any"
        ? {}
        : blank(spec, guessAt(scope, addressOf(name))),
      true,
    );
  };

  const isTypedIn = ([name, spec]: [string, Spec]) =>
    (showsUnset || form?.required.includes(name)) && spec.forms.some(isScalarForm);
  const unset = known.filter(([name]) => !given.has(name));
  const offered = unset.filter((field) => !isTypedIn(field));
  const written = [...given.keys()].filter(
    (name) => only(name) && !holdsNodes(childSpec(form, name)),
  );
  // With every field in view, each keeps its place as it is filled in.
  const names = new Set(
    showsUnset
      ? [...known.map(([name]) => name), ...written]
      : [...written, ...unset.map(([name]) => name)],
  );
  for (const [name] of offered) names.delete(name);
  const options = () => [
    ...offered.map(([label, { description }]) => ({
      label,
      description,
      detail: form?.required.includes(label) ? "required" : undefined,
    })),
    ...(isFree ? suggestEntries(links, document, scope.value, stepsOf(address)) : []).filter(
      ({ label }) => !given.has(label),
    ),
  ];
  const noun =
    isKey && document.kind === "tree" ? "Key" : isFree && known.length === 0 ? "Entry" : "Field";
  return (
    <>
      {[...names].map((name) => {
        const field = {
          address: addressOf(name),
          spec: specOf(name),
          value: given.get(name),
        };
        if (!form?.fields.has(name)) return <Entry key={name} {...field} isKey={isKey} />;
        const isOptional = name !== main && !form.required.includes(name);
        return (
          <Field
            key={name}
            label={spaced(name)}
            {...{ ...field, isOptional }}
            create={given.has(name) ? undefined : (next) => put(name, next, false)}
            tools={isOptional && <Remove label={spaced(name)} address={field.address} />}
          />
        );
      })}
      {(offered.length > 0 || (isFree && !holdsNodes(form?.rest ?? ANY))) && (
        <div className="ed-add">
          <Picker
            label={`Add to ${address.length > 1 ? String(address.at(-1)) : document.name}`}
            isFree={isFree}
            options={options}
            pick={add}
          >
            + {noun}
          </Picker>
        </div>
      )}
    </>
  );
}

interface ParametersProps {
  name: string;
  address: Address;
  spec: Spec;
  value: unknown;
  /** Whether only the name is written, as in `- action`. */
  isBare?: boolean;
  showsUnset?: boolean;
}

/** The parameters of a node, a gate or the like, as the same fields in the short form and the long. */
export function Parameters({ name, address, spec, value, isBare, showsUnset }: ParametersProps) {
  const form = formOf(spec, value ?? {});
  const long = form && longForm(spec, form);
  if (long && value !== null && value !== undefined)
    return (
      <>
        {holdsNodes(childSpec(long.form, long.main)) && <Faults address={address} />}
        <Members {...{ address, value, showsUnset }} {...long} />
      </>
    );
  const map = long?.form ?? form;
  if (map?.type === "map" && !map.rest)
    return (
      <>
        {!isBare && <Faults address={address} />}
        <Members {...{ address, value, showsUnset }} form={map} bare={isBare ? name : undefined} />
      </>
    );
  return isBare ? (
    <BareParameter {...{ name, address, spec }} />
  ) : (
    <Field label={spaced(name)} {...{ address, spec, value }} />
  );
}

function BareParameter({
  name,
  address,
  spec,
}: Pick<ParametersProps, "name" | "address" | "spec">) {
  const { edit } = useForm();
  const create = (next: unknown) =>
    edit(`Set ${name}`, (text) => setValue(text, address, { [name]: next }));
  return (
    <Field
      label={spaced(name)}
      address={[...address, name]}
      value={undefined}
      {...{ spec, create }}
    />
  );
}
