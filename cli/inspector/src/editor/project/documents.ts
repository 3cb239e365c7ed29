import type { Path } from "../protocol";
import { kindOf, scalarAt } from "../schema/source";
import type { ProjectDocument, State } from "../workspace";
import { parseFile } from "../yaml";

export const spaced = (word: string): string => word.replaceAll("_", " ");
export const folderOf = (path: Path): string => path.slice(0, path.lastIndexOf("/") + 1);
export const fileNameOf = (path: Path): string => path.slice(folderOf(path).length);

/** As many as can be made out, even in a file with errors. */
export function documentsIn(path: Path, text: string): ProjectDocument[] {
  return parseFile(text).documents.flatMap((source, index) => {
    const kind = kindOf(source.value);
    return kind ? [{ path, index, kind, name: scalarAt(source, [kind])?.source ?? "" }] : [];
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
