/** A tree as a graph that lays itself out. The file's text stays the truth. */

import { ReactFlowProvider } from "@xyflow/react";
import { useMemo, useSyncExternalStore } from "react";
import type { PanelProps, ProjectDocument } from "../workspace";
import { kindsOf } from "./kinds";
import { libraryOf } from "./library";
import { memoryOf, reread } from "./memory";
import { TreeView } from "./view";

export function GraphPanel({ workspace, tree: document }: PanelProps & { tree: ProjectDocument }) {
  const { path, index } = document;
  const { subscribe, getState } = workspace;
  const text = useSyncExternalStore(subscribe, () => getState().texts.get(path) ?? "");
  const schema = useSyncExternalStore(subscribe, () => getState().schema);
  const memory = memoryOf(document);
  const { tree, fault } = useMemo(
    () =>
      schema
        ? reread(memory, text, index, kindsOf(schema), libraryOf(workspace, path))
        : { tree: undefined, fault: undefined },
    [memory, text, index, schema, workspace, path],
  );
  return (
    <section className="graph" aria-label={`Graph of ${document.name}`}>
      {tree ? (
        <ReactFlowProvider>
          <TreeView {...{ workspace, document, tree, memory }} isStale={!!fault} />
        </ReactFlowProvider>
      ) : (
        <p className="graph-blank">{fault ? "There is no graph to show yet." : "Loading…"}</p>
      )}
      {fault && (
        <p className="graph-note" role="status">
          <button className="link" onClick={() => workspace.reveal(path, fault.line)}>
            Line {fault.line}
          </button>{" "}
          is not valid YAML.{tree && " This is the last good graph, and it cannot be edited."}
        </p>
      )}
    </section>
  );
}
