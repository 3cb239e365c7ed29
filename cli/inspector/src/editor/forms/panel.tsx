import type { ProjectDocument } from "../workspace";

export function FormPanel({ document }: { document: ProjectDocument }) {
  return <div className="ed-panel">{document.name}</div>;
}
