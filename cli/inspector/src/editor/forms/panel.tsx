import { use, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { kindsOf } from "../graph/kinds";
import { libraryOf } from "../graph/library";
import { partAt, readTree } from "../graph/model";
import { linksOf } from "../names/links";
import { causeOf, type Problem } from "../protocol";
import { formOf } from "../schema/match";
import { documentSpec } from "../schema/spec";
import { CommandsContext } from "../shell/commands";
import { KindBadge } from "../shell/files";
import { useFiles, useMember, useProject } from "../shell/hooks";
import { Icon, IconButton } from "../shell/icon";
import { Prose } from "../shell/problems";
import { offsetOfPlace } from "../text/exact";
import type { Address, ProjectDocument } from "../workspace";
import { addressAt, parseFile, removeAt } from "../yaml";
import { FormContext, type FormScope, type Help } from "./context";
import { Members } from "./members";
import { NodeForm } from "./node";
import { Faults } from "./row";

/** The innermost value that holds all of a problem. */
function addressOf(text: string, { from, to }: Problem): Address | undefined {
  const start = offsetOfPlace(text, ...from);
  const [first, last] = [
    addressAt(text, start),
    addressAt(text, Math.max(start, offsetOfPlace(text, ...to) - 1)),
  ];
  const parting = first?.findIndex((step, at) => step !== last?.[at]) ?? -1;
  return parting > 0 ? (first?.slice(0, parting) as Address) : first;
}

const fieldAt = (body: HTMLElement | null, address: Address) =>
  body?.querySelector(`[data-address="${CSS.escape(JSON.stringify(address))}"]`);

/** The selected node of a tree, or else the whole of a document. */
export function FormPanel({ document }: { document: ProjectDocument }) {
  const project = useProject();
  const commands = use(CommandsContext);
  const { path, index, kind, name } = document;
  // Typing in the text must not wait for a long form.
  const [files, selection] = [
    useDeferredValue(useFiles()),
    useDeferredValue(useMember("selection")),
  ];
  const [problems, checked] = [useMember("problems"), useMember("checked").get(path)];
  const [help, setHelp] = useState<Help>();
  const body = useRef<HTMLDivElement>(null);
  const wanted = useRef<Address>(undefined);
  const selected = (selection?.path === path && selection.address) || undefined;
  const text = files.texts.get(path) ?? "";

  const scope = useMemo((): FormScope => {
    const links = linksOf(files);
    const select = (address: Address) => project.select({ path, address, by: "form" });
    return {
      document,
      links,
      value: links.value(document),
      selected,
      problems: problems.flatMap((problem) => {
        const address = problem.path === path ? addressOf(checked ?? "", problem) : undefined;
        return address ? [{ address, problem }] : [];
      }),
      edit(label, change, next) {
        try {
          const done = change(project.getState().texts.get(path) ?? "");
          project.change(label, { [path]: typeof done === "string" ? done : done.text });
          if (typeof done !== "string") next = done.address;
          wanted.current = next;
          if (next) select(next);
        } catch (error) {
          project.notify(causeOf(error), true);
        }
      },
      select,
      setHelp,
    };
  }, [project, files, document, path, selected, problems, checked]);

  useEffect(() => {
    const field = wanted.current && fieldAt(body.current, wanted.current);
    if (!field) return;
    wanted.current = undefined;
    const inputs = ".ed-control input, .ed-add button";
    const input = field.querySelector<HTMLElement>(inputs);
    input?.focus();
    if (input instanceof HTMLInputElement) input.select();
  }, [scope]);
  useEffect(() => {
    if (selection?.by !== "form")
      body.current
        ?.querySelector('.ed-row[aria-current="true"]')
        ?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const { schema } = files;
  const tree = useMemo(
    () =>
      kind === "tree" && schema
        ? readTree(text, index, kindsOf(schema), libraryOf(project, path))
        : undefined,
    [project, path, kind, schema, text, index],
  );
  const node = tree && selected && partAt(tree, selected)?.node;
  const fields = useMemo(() => {
    if (tree && node) return <NodeForm key={node.address.join()} tree={tree} node={node} />;
    const spec = documentSpec(schema, kind);
    const form = formOf(spec, scope.value);
    return (
      <>
        <p className="ed-intro">
          <Prose text={spec.description ?? ""} />
        </p>
        <Faults address={[index]} />
        <Faults address={[index, kind]} />
        <Faults address={[index, "version"]} />
        <Members
          address={[index]}
          form={form?.type === "map" ? form : undefined}
          value={scope.value}
          only={(field) => !["version", "$schema", kind].includes(field)}
        />
      </>
    );
  }, [tree, node, schema, kind, index, scope.value]);

  const remove = () => {
    const isAlone = parseFile(text).documents.length === 1;
    if (isAlone) project.change(`Delete ${name}`, { [path]: null });
    else scope.edit(`Delete ${name}`, (text) => removeAt(text, [index]));
    project.select({ path, address: null, by: "other" });
  };
  return (
    <section className="ed-panel ed-form" aria-label="Form">
      <div className="ed-head">
        <KindBadge kind={kind} />
        {node ? (
          <>
            <button
              className="link ed-cut"
              title="The tree's keys and arguments"
              onClick={() => scope.select([index])}
            >
              {name}
            </button>
            <Icon name="right" />
            <b className="ed-cut spring">{node.kind}</b>
            <button onClick={() => scope.select([index])}>Blackboard</button>
          </>
        ) : (
          <>
            <b className="ed-cut spring">{name}</b>
            <IconButton
              icon="uses"
              label="List its uses (Shift+F12)"
              onClick={() => commands.showUses({ document })}
            />
            <IconButton
              icon="rename"
              label="Rename it (F2)"
              onClick={() => commands.rename({ document })}
            />
            <IconButton icon="delete" label="Delete this document" onClick={remove} />
          </>
        )}
      </div>
      <div ref={body} className="ed-scroll ed-fields" onPointerLeave={() => setHelp(undefined)}>
        <FormContext value={scope}>{fields}</FormContext>
      </div>
      <p className="ed-help">
        {help?.text ? (
          <>
            <b>{help.title}</b> <Prose text={help.text} />
          </>
        ) : (
          "Point at a field to read about it."
        )}
      </p>
    </section>
  );
}
