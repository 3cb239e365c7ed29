import { type RefObject, use, useSyncExternalStore } from "react";
import { FormPanel } from "../forms/panel";
import { GraphPanel } from "../graph/panel";
import { Conflict } from "../text/conflict";
import type { FileEditor } from "../text/editor";
import { TextPanel } from "../text/panel";
import { CommandsContext } from "./commands";
import { Guard } from "./guard";
import { useMember, useProject } from "./hooks";
import { Split } from "./split";

const wide = matchMedia("(min-width: 1750px)");

function onResize(listener: () => void) {
  wide.addEventListener("change", listener);
  return () => wide.removeEventListener("change", listener);
}

function Welcome({ isEmpty }: { isEmpty: boolean }) {
  const { create } = use(CommandsContext);
  return (
    <div className="ed-blank">
      <h2>{isEmpty ? "This folder has no enemies yet" : "No file is open"}</h2>
      <p>
        {isEmpty
          ? "Start with one that already fights, and make it your own."
          : "Choose one on the left."}
      </p>
      <button className="ed-main" onClick={create}>
        {isEmpty ? "Create an enemy" : "New file or document"}
      </button>
    </div>
  );
}

interface Props {
  /** Whether it has only a part of the window's height. */
  isLow: boolean;
  editor: RefObject<FileEditor | undefined>;
}

/** The open document: a tree's graph or any other's form, and the text beside it. */
export function Bench({ isLow, editor }: Props) {
  const project = useProject();
  const [selection, texts] = [useMember("selection"), useMember("texts")];
  const [documents, conflicts] = [useMember("documents"), useMember("conflicts")];
  const isStacked = !useSyncExternalStore(onResize, () => wide.matches) && !isLow;
  if (selection && conflicts.has(selection.path)) return <Conflict path={selection.path} />;
  if (!selection || !texts.has(selection.path)) return <Welcome isEmpty={texts.size === 0} />;
  const { path, address } = selection;
  const document = documents.find((one) => one.path === path && one.index === (address?.[0] ?? 0));
  const id = `${document?.index}:${path}`;
  const isTree = document?.kind === "tree";
  const form = (
    <Guard input={texts}>
      {document ? (
        <FormPanel key={id} document={document} />
      ) : (
        <div className="ed-blank">
          <p>
            A document starts with <code>version: 1</code>, and its kind and name, such as{" "}
            <code>tree: guard</code>.
          </p>
        </div>
      )}
    </Guard>
  );
  const layout = isTree ? (isStacked ? "stacked" : isLow ? "low" : "columns") : "form";
  return (
    <Split
      name={`bench.${layout}`}
      share={{ stacked: 0.6, columns: 0.47, low: 0.42, form: 0.56 }[layout]}
    >
      {isTree ? (
        <Guard key={id} input={texts}>
          <GraphPanel workspace={project} tree={document} />
        </Guard>
      ) : (
        form
      )}
      <Split
        name={`side.${layout}`}
        isStacked={isStacked}
        share={isStacked || isLow ? 0.52 : 0.45}
        only={!isTree && "second"}
      >
        {isTree && form}
        <TextPanel path={path} editor={editor} />
      </Split>
    </Split>
  );
}
