import { type RefObject, useEffect, useRef } from "react";
import type { Path } from "../protocol";
import { useMember, useProject } from "../shell/hooks";
import { FileEditor } from "./editor";

interface Props {
  path: Path;
  editor: RefObject<FileEditor | undefined>;
}

export function TextPanel({ path, editor }: Props) {
  const project = useProject();
  const parent = useRef<HTMLDivElement>(null);
  const isDraft = Object.hasOwn(useMember("drafts"), path);
  useEffect(() => {
    if (!parent.current) return;
    const opened = (editor.current = new FileEditor(parent.current, project, path));
    return () => {
      opened.destroy();
      editor.current = undefined;
    };
  }, [project, path, editor]);
  return (
    <div className="ed-panel">
      <div className="ed-head">
        <span className="ed-cut ed-path">{path}</span>
        {isDraft && <span className="muted">edited</span>}
      </div>
      <div ref={parent} className="ed-text" />
    </div>
  );
}
