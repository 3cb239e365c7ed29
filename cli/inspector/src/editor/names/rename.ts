import { companions, spaced } from "../project/documents";
import type { Drafts, Problem } from "../protocol";
import { spliced } from "../text/exact";
import { parseFile, setValue } from "../yaml";
import { fitsPattern, type Links } from "./links";
import { MAPPING_LOCALS, OWN_CONTEXTS, type Thing } from "./mentions";
import { kindsNamed, patternAt } from "./references";
import { KEY_TYPES } from "./suggest";
import { type Names, openSlots, type Uses } from "./uses";

const RESERVED = /^(and|or|not|true|false|self|unset|null|inf|infinity|nan)$/i;

/** Where a query need not be given one of these, the check cannot tell that it was gained or lost. */
const FILLED = ["range", "target", "home", "perceived"];

/** What is wrong with a name as such. */
export function faultInName(name: string, isKey: boolean): string | undefined {
  if (!(isKey ? /^[\p{L}_][\p{L}\p{N}_]*$/u : /^[\p{L}_][\p{L}\p{N}_.-]*$/u).test(name))
    return `A name starts with a letter, and has only letters, digits and ${isKey ? "_" : "_ . -"}`;
  return RESERVED.test(name) ? `\`${name}\` is a word of the language.` : undefined;
}

function keyClash(names: Names, uses: Uses, { document }: Thing, name: string) {
  const { links } = names;
  const owner = `${document.kind} \`${document.name}\``;
  const isTaken = (thing: Thing) => thing.document === document && thing.key === name;
  if (names.mentions.some(({ things }) => things.some(isTaken)))
    return `The ${owner} already has \`${name}\`.`;
  if (document.kind === "query") {
    const mayBeLeftOut =
      typeof links.value(document, "parameters", uses.name) === "number" ||
      links.value(document, "contexts", uses.name) !== undefined;
    const filled = [uses.name, name].find((one) => FILLED.includes(one));
    if (filled && mayBeLeftOut) return `An agent fills in a query's \`${filled}\` by that name.`;
    const filler = links.scopes(document).find((tree) => links.keys(tree).has(name));
    if (filler)
      return `The key \`${name}\` of the tree \`${filler.name}\` would fill the ${owner}.`;
    return OWN_CONTEXTS.includes(name) ? `\`${name}\` is a context of every query.` : undefined;
  }
  const slot = openSlots(links, document, names.mentions).find(({ key }) => key === name);
  if (slot) return `The query \`${slot.document.name}\` would take this key for its \`${name}\`.`;
  const subtrees = links.references(document).flatMap(({ named }) => named);
  const keys = [document, ...subtrees].flatMap((tree) => [...links.keys(tree)]);
  const [mood] = keys.find(([, key]) => key.values.includes(name)) ?? [];
  if (mood) return `\`${name}\` is a value of \`${mood}\`.`;
  const isMapped = uses.mentions.some(({ path, address }) =>
    links.ofKind("mapping").some((one) => one.path === path && one.index === address[0]),
  );
  if (isMapped && MAPPING_LOCALS.includes(name))
    return `In a mapping, \`${name}\` is the percept's.`;
  if (!links.keys(document).get(uses.name)?.isShared) return undefined;
  const near = companions(links.files, document.path);
  const sharer = links
    .ofKind("tree")
    .find((tree) => near.has(tree.path) && links.keys(tree).get(name)?.isShared);
  return sharer && `The tree \`${sharer.name}\` already shares a key \`${name}\`.`;
}

function documentClash(links: Links, { document }: Thing, name: string) {
  if (document.kind === "enum" && KEY_TYPES.includes(name)) return `\`${name}\` is a type.`;
  const paired = ["archetype", "body"];
  const kinds = paired.includes(document.kind) ? paired : [document.kind];
  const [other] = kinds.flatMap((kind) => links.named(kind, name, document));
  if (!other) return undefined;
  const effect =
    other.kind === document.kind ? "" : " An actor has the body named like its archetype.";
  return `${other.path} already has the ${spaced(other.kind)} \`${name}\`.${effect}`;
}

/** A scene's pattern with `*` cannot be renamed, so it must match as it did. */
function brokenPattern(links: Links, uses: Uses, { document, key }: Thing, name: string) {
  const near = companions(links.files, document.path);
  for (const scene of links.ofKind("scene").filter(({ path }) => near.has(path)))
    for (const { steps, value } of links.places(scene)) {
      if (typeof value !== "string" || !value.includes("*")) continue;
      const isAbout =
        key === undefined
          ? kindsNamed("scene", links.value(scene), steps).includes(document.kind)
          : patternAt(links.value(scene), steps)?.field === "key";
      if (isAbout && fitsPattern(value, uses.name) !== fitsPattern(value, name))
        return `The pattern \`${value}\` in ${scene.path} would no longer match as it does.`;
    }
  return undefined;
}

/** A smart object's tag follows its name unless it is written, and the game's things carry that tag. */
export const tagToKeep = (links: Links, { document }: Thing): string | undefined =>
  document.kind === "object" && !links.value(document, "tag")
    ? `object.${document.name}`
    : undefined;

/** The files after the renaming. Throws the reason if it is refused. */
export function renamed(names: Names, thing: Thing, name: string): Drafts {
  const { links } = names;
  const { texts } = links.files;
  const uses = names.usesOf(thing);
  const near = new Set(
    uses.things.flatMap(({ document }) => [...companions(links.files, document.path)]),
  );
  const broken = [...texts].find(
    ([path, text]) => near.has(path) && parseFile(text).errors.length > 0,
  );
  const faults = uses.things.flatMap((one) => [
    one.key === undefined ? documentClash(links, one, name) : keyClash(names, uses, one, name),
    brokenPattern(links, uses, one, name),
  ]);
  const fault = [
    faultInName(name, thing.key !== undefined),
    !links.files.schema && "The schema has not loaded, so uses could be missed.",
    broken && `${broken[0]} is not valid YAML, so uses in it could be missed.`,
    ...faults,
  ].find(Boolean);
  if (fault) throw new Error(fault);
  const drafts: Drafts = {};
  for (const path of new Set(uses.mentions.map((mention) => mention.path))) {
    const here = uses.mentions.filter((mention) => mention.path === path);
    const splices = new Map(here.map(({ from, to }) => [from, { from, to, insert: name }]));
    drafts[path] = spliced(texts.get(path) ?? "", [...splices.values()]);
  }
  const { path, index } = thing.document;
  const tag = tagToKeep(links, thing);
  if (tag) drafts[path] = setValue(drafts[path] ?? "", [index, "tag"], tag);
  return drafts;
}

/** An error is old if there was one on its line before. */
export function newErrors(before: readonly Problem[], after: readonly Problem[]): Problem[] {
  const old = before.filter((problem) => problem.is_error);
  return after.filter(({ is_error, path, from }) => {
    if (!is_error) return false;
    const at = old.findIndex((one) => one.path === path && one.from[0] === from[0]);
    if (at >= 0) old.splice(at, 1);
    return at < 0;
  });
}
