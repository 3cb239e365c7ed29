/** The form of one node of a tree, with its decorators and services. */

import type { ReactNode } from "react";
import type { Edit } from "../graph/edits";
import { CHILD_KEYS, type Kind, SCHEDULE_KEYS, WHEN_OPTIONS } from "../graph/kinds";
import { addDecorator, addService, asMap, removeRow, setName } from "../graph/layers";
import type { Row as Layer, Tree, TreeNode } from "../graph/model";
import { parametersOf, written } from "../graph/placeholders";
import { spaced } from "../project/documents";
import { childSpec, dig, formOf } from "../schema/match";
import { ANY, documentSpec, type MapForm, type Spec } from "../schema/spec";
import { IconButton } from "../shell/icon";
import { Prose } from "../shell/problems";
import { isRecord, setValue, valueAt } from "../yaml";
import { Combo, Picker } from "./combo";
import { useForm } from "./context";
import { aboutOf, Field } from "./field";
import { Members, Parameters } from "./members";
import { Faults, Row } from "./row";

const mapIn = (spec: Spec) => spec.forms.find((form): form is MapForm => form.type === "map");

interface Props {
  tree: Tree;
  node: TreeNode;
}

interface LayerProps extends Props {
  layer: Layer;
  /** The map that a node is. */
  form: MapForm | undefined;
  tools: ReactNode;
}

function Decorator({ tree, node, layer: { name, address }, form, tools }: LayerProps) {
  const [spec, value] = [childSpec(form, name), valueAt(tree.text, address)];
  const field = { label: spaced(name), address, spec, value, tools };
  if (name !== "when") return <Field {...field} />;
  return (
    <>
      <Field {...field} />
      <div className="ed-nest">
        <Members
          address={node.address}
          form={form}
          value={valueAt(tree.text, node.address)}
          only={(one) => WHEN_OPTIONS.includes(one)}
        />
      </div>
    </>
  );
}

function Service({ tree, layer: { name, address }, form, tools }: LayerProps) {
  const service = mapIn(childSpec(form, "services"));
  const [spec, value] = [childSpec(service, name), valueAt(tree.text, address)];
  const isBare = !isRecord(value);
  const prepare = (text: string) => (isBare ? setValue(text, address, { [name]: {} }) : text);
  return (
    <Row label={spaced(name)} about={aboutOf(spec)} {...{ address, tools }}>
      <Parameters
        address={isBare ? address : [...address, name]}
        value={dig(value, name)}
        {...{ name, spec, isBare }}
      />
      <Members
        form={service}
        only={(one) => SCHEDULE_KEYS.includes(one)}
        showsUnset
        {...{ address, value, prepare }}
      />
    </Row>
  );
}

export function NodeForm({ tree, node }: Props) {
  const { links, edit } = useForm();
  const { address, kind, kindAddress } = node;
  const form = mapIn(childSpec(formOf(documentSpec(links.files.schema, "tree"), {}), "root"));
  const value = valueAt(tree.text, address);
  const apply = (label: string, work: (tree: Tree) => Edit | string) =>
    edit(label, (text) => work({ ...tree, text }));
  const adder = (
    noun: string,
    kinds: Kind[],
    add: (tree: Tree, kind: Kind, parameters: unknown) => Edit,
  ) => (
    <div className="ed-add">
      <Picker
        label={`Add a ${noun.toLowerCase()}`}
        options={() => kinds.map(({ name, description }) => ({ label: name, description }))}
        pick={(name) => {
          const kind = kinds.find((one) => one.name === name);
          if (kind) apply(`Add ${name}`, (tree) => add(tree, kind, parametersOf(tree, kind)));
        }}
      >
        + {noun}
      </Picker>
    </div>
  );
  const layers = (sorts: Layer["sort"][], Part: typeof Decorator) =>
    node.rows
      .filter(({ sort }) => sorts.includes(sort))
      .map((layer) => (
        <Part
          key={layer.address.join()}
          {...{ tree, node, layer, form }}
          tools={
            <IconButton
              icon="close"
              label={`Remove ${spaced(layer.name)}`}
              onClick={() =>
                apply(`Remove ${layer.name}`, (tree) => removeRow(tree, node, layer).text)
              }
            />
          }
        />
      ));

  if (node.category === "empty")
    return <p className="ed-note">Nothing is here yet. Add a node in the graph.</p>;
  const given = valueAt(tree.text, kindAddress);
  const isShort = kindAddress.length === address.length || kindAddress.at(-1) === "do";
  const hasParameters =
    node.category !== "subtree" &&
    kind !== "do" &&
    kind !== "" &&
    !(isShort && Array.isArray(given));
  const isOwn = (name: string) =>
    name === "id" ||
    (name === "disabled" && node.slot.form === "list") ||
    (node.category === "subtree" && [kind, "subtree", "with"].includes(name)) ||
    (CHILD_KEYS[name]?.includes(node.parent?.kind ?? "") ?? false);
  const decorators = [...tree.kinds.nodes.values()].filter(
    ({ name, category }) => category === "decorator" && dig(value, name) === undefined,
  );
  const strays = node.rows
    .filter(({ sort, name }) => sort === "edge" && !isOwn(name))
    .map(({ name }) => name);
  return (
    <>
      <p className="ed-intro">
        <Prose text={childSpec(form, kind).description ?? ""} />
      </p>
      <Faults address={address} />
      {kindAddress.at(-1) === "do" && <Faults address={kindAddress} />}
      {hasParameters && (
        <Parameters
          name={kind}
          address={kindAddress}
          spec={form?.fields.get(kind) ?? ANY}
          value={isShort ? undefined : given}
          isBare={isShort}
          showsUnset
        />
      )}
      <Row
        label="name"
        address={[...address, "name"]}
        about={childSpec(form, "name").description}
        isUnset={node.name === ""}
        control={
          <Combo
            label="name"
            value={String(dig(value, "name") ?? "")}
            enter={(name) => apply("Set name", (tree) => setName(tree, node, name).text)}
          />
        }
      />
      <Members
        {...{ address, form, value }}
        only={(name) => isOwn(name) || strays.includes(name)}
        prepare={(text) => asMap(text, address)}
      />
      <h3>Decorators</h3>
      {layers(["decorator", "unknown"], Decorator)}
      {adder("Decorator", decorators, (tree, kind, parameters) =>
        addDecorator(tree, node, kind.name, parameters),
      )}
      <h3>Services</h3>
      {layers(["service"], Service)}
      {adder("Service", [...tree.kinds.services.values()], (tree, kind, parameters) =>
        addService(tree, node, written(kind, parameters)),
      )}
    </>
  );
}
