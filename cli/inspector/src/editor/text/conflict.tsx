import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "react";
import type { Path } from "../protocol";
import { useMember, useProject } from "../shell/hooks";
import { shown } from "./exact";
import { look } from "./look";

const extensions = [look, EditorState.readOnly.of(true), EditorView.lineWrapping];

/** A draft beside what is now on disk. */
export function Conflict({ path }: { path: Path }) {
  const project = useProject();
  const mine = useMember("texts").get(path);
  const theirs = useMember("disk").get(path)?.text;
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!parent.current) return;
    const view = new MergeView({
      parent: parent.current,
      a: { doc: shown(mine ?? ""), extensions },
      b: { doc: shown(theirs ?? ""), extensions },
      collapseUnchanged: { margin: 4 },
    });
    return () => view.destroy();
  }, [mine, theirs]);
  const both = project.merged(path);
  return (
    <div className="ed-panel ed-conflict">
      <div className="ed-head">
        <span className="ed-cut">
          <b>{path}</b> changed on disk while you were editing it.
        </span>
        <span className="spring" />
        {both !== undefined && (
          <button
            className="ed-main"
            title="The changes are to different lines"
            onClick={() => project.settle(path, "both")}
          >
            Keep both
          </button>
        )}
      </div>
      <div className="ed-sides">
        <div className="ed-head">
          <h3>{mine === undefined ? "Deleted here" : "Here"}</h3>
          <button onClick={() => project.settle(path, "mine")}>Keep mine</button>
        </div>
        <div className="ed-head">
          <h3>{theirs === undefined ? "Deleted on disk" : "On disk"}</h3>
          <button onClick={() => project.settle(path, "theirs")}>Take theirs</button>
        </div>
      </div>
      <div ref={parent} className="ed-scroll" />
    </div>
  );
}
