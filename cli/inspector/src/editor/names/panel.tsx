import { useDeferredValue, useRef, useState } from "react";
import { spaced } from "../project/documents";
import type { Sync } from "../project/sync";
import { causeOf } from "../protocol";
import { attempt, Dialog, TextBox } from "../shell/dialog";
import { useFiles, useProject } from "../shell/hooks";
import { counted } from "../shell/topbar";
import type { Mention, Thing } from "./mentions";
import { newErrors, renamed, tagToKeep } from "./rename";
import { type Names, namesOf } from "./uses";

export const titleOf = ({ document, key }: Thing): string =>
  key === undefined ? `the ${spaced(document.kind)} ${document.name}` : `the key ${key}`;

function useNames(): Names {
  return namesOf(useFiles());
}

/** A mention in its line. With `name`, as it would be renamed. */
function Line({ names, mention, name }: { names: Names; mention: Mention; name?: string }) {
  const text = names.links.files.texts.get(mention.path) ?? "";
  const above = text.slice(0, mention.from).split("\n");
  return (
    <>
      <span className="muted ed-where ed-cut">
        {mention.path}:{above.length}
      </span>
      <code className="ed-cut spring">
        {above
          .at(-1)
          ?.trimStart()
          .replace(/^.{2,}(.{22})$/u, "…$1")}
        {name ? <del>{mention.name}</del> : <mark>{mention.name}</mark>}
        {name && <ins>{name}</ins>}
        {/^.{0,160}/.exec(text.slice(mention.to))?.[0]}
      </code>
    </>
  );
}

export function Uses({ thing }: { thing: Thing }) {
  const project = useProject();
  const names = useDeferredValue(useNames());
  const found = names.again(thing);
  const mentions = found ? names.usesOf(found).mentions : [];
  if (mentions.length === 0) return <p className="ed-note">Nothing has this name now.</p>;
  return mentions.map((mention, at) => (
    <button
      key={at}
      className="ed-pick ed-use"
      onClick={() => project.jump(mention.path, mention.from)}
    >
      <Line names={names} mention={mention} />
      <span className="muted">
        {mention.role === "read" && thing.key === undefined ? "used" : mention.role}
      </span>
    </button>
  ));
}

export function RenameDialog({
  thing,
  sync,
  close,
}: {
  thing: Thing;
  sync: Sync;
  close: () => void;
}) {
  const project = useProject();
  const names = useNames();
  const found = names.again(thing);
  const old = thing.key ?? thing.document.name;
  const [name, setName] = useState(old);
  const [refusal, setRefusal] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const isCancelled = useRef(false);
  const cancel = () => {
    isCancelled.current = true;
    close();
  };
  const mentions = found ? names.usesOf(found).mentions : [];
  const { value: drafts, fault } = attempt(() =>
    found && name !== old ? renamed(names, found, name) : undefined,
  );
  const confirm = async () => {
    if (!drafts) return;
    setBusy(true);
    try {
      const [before, after] = await Promise.all([sync.tryOut({}), sync.tryOut(drafts)]);
      const [error] = newErrors(before.problems, after.problems);
      if (error)
        throw new Error(
          `That would cause an error in ${error.path ?? "another file"}: ${error.message}`,
        );
      if (project.getState().texts !== names.links.files.texts)
        throw new Error("The files changed meanwhile. Look again.");
      if (isCancelled.current) return;
      project.change(`Rename ${old} to ${name}`, drafts);
      close();
    } catch (error) {
      setRefusal(causeOf(error));
    } finally {
      setBusy(false);
    }
  };
  const tag = found && tagToKeep(names.links, found);
  const files = new Set(mentions.map(({ path }) => path)).size;
  return (
    <Dialog
      title={`Rename ${titleOf(thing)}`}
      verb="Rename"
      fault={fault ?? refusal}
      isDisabled={!drafts || isBusy}
      confirm={() => void confirm()}
      close={cancel}
    >
      <TextBox
        label="Name"
        value={name}
        set={(typed) => {
          setRefusal(undefined);
          setName(typed);
        }}
      />
      <p className="muted">
        {counted(mentions.length, "place")} in {counted(files, "file")}
        {tag && `. It keeps its tag, ${tag}, which is written out.`}
      </p>
      <div className="ed-preview">
        {mentions.map((mention, at) => (
          <div key={at} className="ed-use">
            <Line names={names} mention={mention} name={drafts && name} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}
