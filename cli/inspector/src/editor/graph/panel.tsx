import type { PanelProps, ProjectDocument } from "../workspace";

export function GraphPanel({ tree }: PanelProps & { tree: ProjectDocument }) {
  return <div>{tree.name}</div>;
}
