/** The other documents that a tree can name. */

import type { Path } from "../protocol";
import type { ProjectDocument, Workspace } from "../workspace";
import { valueAt } from "../yaml";
import { recordOf } from "./kinds";

export interface Library {
  named(kind: string): ProjectDocument[];
  dataOf(document: ProjectDocument): Record<string, unknown>;
}

export const isSameDocument = (a: ProjectDocument, b: ProjectDocument | undefined) =>
  a.path === b?.path && a.index === b.index;

/** It answers for the project as it is when it is asked. */
export function libraryOf(workspace: Workspace, from: Path): Library {
  return {
    named: (kind) =>
      workspace
        .getState()
        .documents.filter((one) => one.kind === kind)
        .filter((one) => isSameDocument(one, workspace.find(kind, one.name, from))),
    dataOf: ({ path, index }) =>
      recordOf(valueAt(workspace.getState().texts.get(path) ?? "", [index])),
  };
}
