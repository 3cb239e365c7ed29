import { type Files, linksOf } from "../names/links";
import { trail } from "../names/references";
import type { Drafts, Path } from "../protocol";
import { setValue } from "../yaml";
import { folderOf } from "./documents";
import { mustBeFree } from "./starters";

/** The fields that hold a path from their own file's folder. */
const PATHS =
  /^scene\/(assets|level|.*\/replace_level)$|^(scene\/level|level)(\/chunks\/[^/]+)?\/(geometry|navmesh)$/;

function resolved(from: Path, path: string): string[] {
  const parts: string[] = [];
  for (const part of `${folderOf(from)}${path}`.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

function relative(from: Path, target: string[]): string {
  const folder = from.split("/").slice(0, -1);
  let shared = 0;
  while (shared < folder.length && folder[shared] === target[shared]) shared++;
  return [...folder.slice(shared).map(() => ".."), ...target.slice(shared)].join("/") || ".";
}

/** Renames a file, and mends the paths to it and in it. Throws the reason if it cannot. */
export function moved(files: Files, from: Path, to: Path): Drafts {
  mustBeFree(files, to);
  if (to.endsWith(".json") && !from.endsWith(".json"))
    throw new Error("A YAML file cannot become JSON by its name.");
  const links = linksOf(files);
  const drafts: Drafts = { [to]: files.texts.get(from) ?? "", [from]: null };
  for (const document of [...links.ofKind("scene"), ...links.ofKind("level")]) {
    const home = document.path === from ? to : document.path;
    for (const { steps, value } of links.places(document)) {
      const fields = trail(document.kind, steps);
      if (typeof value !== "string" || value.startsWith("/") || !PATHS.test(fields)) continue;
      if (fields === "scene/level" && links.named("level", value, document).length > 0) continue;
      const old = resolved(document.path, value);
      const target = old.join("/") === from ? to.split("/") : old;
      if (resolved(home, value).join("/") === target.join("/")) continue;
      const text = drafts[home] ?? files.texts.get(home) ?? "";
      drafts[home] = setValue(text, [document.index, ...steps], relative(home, target));
    }
  }
  return drafts;
}
