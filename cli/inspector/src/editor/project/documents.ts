import { isMap, isScalar, parseAllDocuments } from "yaml";
import type { Path } from "../protocol";
import type { ProjectDocument, State } from "../workspace";

/** A document is of the first of these that it has as a key: an archetype also has `tree`. */
export const KINDS = [
  "scene",
  "archetype",
  "settings",
  "level",
  "tree",
  "query",
  "enum",
  "mapping",
  "action_set",
  "reaction_set",
  "role_set",
  "nodes",
  "body",
  "squad",
  "object",
] as const;

export type Kind = (typeof KINDS)[number];

export const spaced = (word: string): string => word.replaceAll("_", " ");
export const folderOf = (path: Path): string => path.slice(0, path.lastIndexOf("/") + 1);
export const fileNameOf = (path: Path): string => path.slice(folderOf(path).length);

/** As many as can be made out, even in a file with errors. */
export function documentsIn(path: Path, text: string): ProjectDocument[] {
  return parseAllDocuments(text, { uniqueKeys: false }).flatMap(({ contents }, index) => {
    if (!isMap(contents)) return [];
    const kind = KINDS.find((kind) => contents.has(kind));
    const name = kind && contents.get(kind, true);
    return kind && isScalar(name) ? [{ path, index, kind, name: name.source ?? "" }] : [];
  });
}

type Project = Pick<State, "documents" | "scenes">;

/** The files that are loaded together with this one by any scene. */
export function companions({ scenes }: Project, path: Path): Set<Path> {
  const together = Object.values(scenes).filter((paths) => paths.includes(path));
  return new Set([path, ...(scenes[path] ?? together.flat())]);
}

/**
 * The documents that a name means in the file `from`. There are several if scenes that share the
 * file each bring their own.
 */
export function meant(project: Project, kind: string, name: string, from: Path): ProjectDocument[] {
  const named = project.documents.filter((one) => one.kind === kind && one.name === name);
  const own = named.filter(({ path }) => path === from);
  if (own.length > 0) return own;
  const loaded = companions(project, from);
  const seen = named.filter(({ path }) => loaded.has(path));
  if (seen.length > 0 || loaded.size > 1) return seen;
  // No scene loads the file, as in a game's own folder, so the nearest is taken.
  const nearness = ({ path }: ProjectDocument) => {
    const [theirs, ours] = [folderOf(path).split("/"), folderOf(from).split("/")];
    const shared = ours.findIndex((part, at) => part !== theirs[at]);
    return shared < 0 ? ours.length : shared;
  };
  const best = Math.max(...named.map(nearness));
  return named.filter((one) => nearness(one) === best);
}
