import { createContext, useContext, useMemo, useState, useSyncExternalStore } from "react";
import type { Files } from "../names/links";
import type { Project, ProjectState } from "../project/store";

export const ProjectContext = createContext<Project | undefined>(undefined);

export function useProject(): Project {
  const project = useContext(ProjectContext);
  if (!project) throw new Error("no project is open");
  return project;
}

/** A part of the project's state. The component is drawn again only when that changes. */
export function usePart<Part>(pick: (state: ProjectState) => Part): Part {
  const project = useProject();
  return useSyncExternalStore(project.subscribe, () => pick(project.getState()));
}

export const useMember = <Name extends keyof ProjectState>(name: Name): ProjectState[Name] =>
  usePart((state) => state[name]);

/** What names and forms are worked out from. */
export function useFiles(): Files {
  const [texts, documents] = [useMember("texts"), useMember("documents")];
  const [scenes, schema] = [useMember("scenes"), useMember("schema")];
  return useMemo(() => ({ texts, documents, scenes, schema }), [texts, documents, scenes, schema]);
}

/** What this tab kept over a reload. Storage may be turned off, and then nothing is kept. */
export function recall<Value>(name: string): Value | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(`editor.${name}`) ?? "null") as Value) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(`editor.${name}`, JSON.stringify(value ?? null));
  } catch {
    // See `recall`.
  }
}

/** A state that survives a reload. */
export function useKept<Value>(name: string, first: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(name) ?? first);
  return [
    value,
    (next) => {
      keep(name, next);
      setValue(next);
    },
  ];
}
