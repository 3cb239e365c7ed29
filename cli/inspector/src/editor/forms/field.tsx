/** A value of any shape as rows of a form. Fields, lists and maps hold one another. */

import type { ReactNode } from "react";
import { childSpec, dig, entriesOf, formOf, isNode, variantName } from "../schema/match";
import { ANY, type Spec } from "../schema/spec";
import { useProject } from "../shell/hooks";
import { isRecord, setValue } from "../yaml";
import { Combo } from "./combo";
import { useForm } from "./context";
import { guessAt, Reshape, Scalar, Tuple, type ValueProps } from "./controls";
import { Items } from "./items";
import { Members, Parameters } from "./members";
import { Plot } from "./plot";
import { Row } from "./row";
import { blankOfForm, isScalarForm, shownValue, variantsOf } from "./values";

export interface FieldProps extends ValueProps {
  title?: ReactNode;
  tools?: ReactNode;
}

export function aboutOf(spec: Spec, value?: unknown): string {
  const usual = shownValue(spec.default);
  const description = spec.description ?? formOf(spec, value)?.description;
  const isWorthSaying =
    usual !== "" &&
    usual.length < 24 &&
    !/^(\[\]|\{\})$/.test(usual) &&
    !/default/i.test(description ?? "");
  const type = spec.forms[0]?.keyType;
  const takes = type && !/^(node|any|condition|assignments)$/.test(type) && `Type: \`${type}\`.`;
  return [description, takes, isWorthSaying && `Default: \`${usual}\`.`].filter(Boolean).join(" ");
}

/** Tells an item of a list from the others when it is folded. */
function summaryOf(value: unknown, list: unknown): string {
  const name = ["name", "that", "tag", "event", "on"]
    .map((field) => dig(value, field))
    .find(Boolean);
  const [test] = list === "tests" ? (entriesOf(value)[0] ?? []) : [];
  return shownValue(name ?? test);
}

function Variant(props: FieldProps) {
  const scope = useForm();
  const { label, title, address, spec, value, tools } = props;
  const variants = variantsOf(spec);
  const [name = shownValue(value), parameters] = entriesOf(value)[0] ?? [];
  const inner = childSpec(
    spec.forms.find((form) => variantName(form) === name),
    name,
  );
  const enter = (chosen: string) => {
    const next = blankOfForm(variants.get(chosen), spec, guessAt(scope, address));
    scope.edit(`Set ${label}`, (text) => setValue(text, address, next));
  };
  const options = () => [...variants].map(([label, { description }]) => ({ label, description }));
  const isBare = !isRecord(value);
  const hasParameters =
    inner !== ANY && inner.forms.some((form) => form.type !== "map" || form.fields.size > 0);
  return (
    <Row
      {...{ label, title, address }}
      about={variants.get(name)?.description ?? inner.description ?? aboutOf(spec)}
      control={<Combo label={label} value={name} mode="choice" options={options} enter={enter} />}
      tools={
        <>
          <Reshape {...props} />
          {tools}
        </>
      }
      plot={<Plot address={address} name={name} spec={inner} value={parameters} />}
    >
      {hasParameters && (
        <Parameters
          name={name}
          address={isBare ? address : [...address, name]}
          spec={inner}
          value={parameters}
          isBare={isBare}
        />
      )}
    </Row>
  );
}

export function Field(props: FieldProps) {
  const project = useProject();
  const { document } = useForm();
  const { label, title, address, spec, value, create } = props;
  const tools = create ? undefined : (
    <>
      <Reshape {...props} />
      {props.tools}
    </>
  );
  const plot = create ? undefined : <Plot address={address} name="" spec={spec} value={value} />;
  const row = { label, title, address, about: aboutOf(spec, value), tools, plot };
  if (isNode(spec)) {
    const open = () => project.select({ path: document.path, address, by: "other" });
    return (
      <Row
        {...row}
        tools={undefined}
        control={
          <button className="link" onClick={open}>
            Show this node
          </button>
        }
      />
    );
  }
  // A section that is named and left empty, as in `damage:`, has its defaults.
  const isEmptyMap =
    value === null && !spec.forms.some((one) => isScalarForm(one) && one.type !== "word");
  const form = formOf(spec, isEmptyMap ? {} : value);
  if (Array.isArray(value) && form?.type === "list") {
    if (form.length === value.length && value.every((item) => typeof item !== "object"))
      return <Row {...row} control={<Tuple {...{ label, address, form }} items={value} />} />;
    return (
      <Row {...row} control={value.length === 0 && <span className="muted">none</span>}>
        <Items {...{ label, address, form }} items={value} />
      </Row>
    );
  }
  if (!create && value !== false && variantsOf(spec).size > 0) return <Variant {...props} />;
  if ((isRecord(value) && form) || form?.type === "map") {
    const summary = typeof address.at(-1) === "number" ? summaryOf(value, address.at(-2)) : "";
    return (
      <Row {...row} control={summary && <span className="muted ed-cut">{summary}</span>}>
        <Members address={address} form={form.type === "map" ? form : undefined} value={value} />
      </Row>
    );
  }
  return <Row {...row} isUnset={create !== undefined} control={<Scalar {...props} />} />;
}
