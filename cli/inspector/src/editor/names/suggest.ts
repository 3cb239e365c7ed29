/** What could be written in a place. The text editor and the forms both offer these. */

import { companions, spaced } from "../project/documents";
import { dig, entriesOf, formOf, itemsOf, specsAlong, type Steps } from "../schema/match";
import { documentSpec, type Spec } from "../schema/spec";
import type { ProjectDocument } from "../workspace";
import { type Links, textOf } from "./links";
import { MAPPING_LOCALS, mentionsIn, OWN_CONTEXTS } from "./mentions";
import { kindsNamed, patternAt, trail } from "./references";

export interface Suggestion {
  label: string;
  detail?: string;
  description?: string;
  /** What is written, if not the label. */
  text?: string;
}

export const KEY_TYPES = "bool int float name tag point points actor actors place route any".split(
  " ",
);

const plain = (labels: unknown[], detail?: string): Suggestion[] =>
  labels.map((label) => ({ label: String(label), detail }));

const distinct = (all: Suggestion[]) =>
  all.filter((one, at) => all.findIndex(({ label }) => label === one.label) === at);

function keysOf(links: Links, owners: ProjectDocument[]): Suggestion[] {
  return owners.flatMap((owner): Suggestion[] => {
    if (owner.kind === "query")
      return plain(
        mentionsIn(links, owner).flatMap(({ things }) => things[0]?.key ?? []),
        owner.name,
      );
    return [...links.keys(owner)].map(([label, { type, description }]) => ({
      label,
      detail: type,
      description,
    }));
  });
}

function visible(links: Links, kind: string, from: ProjectDocument): ProjectDocument[] {
  const near = companions(links.files, from.path);
  return links.ofKind(kind).filter(({ path }) => near.size === 1 || near.has(path));
}

/** The trees or queries whose keys are the entries of the map at these steps. */
function owners(links: Links, document: ProjectDocument, value: unknown, steps: Steps) {
  const spec = specsAlong(documentSpec(links.files.schema, document.kind), value, steps).at(-1);
  const isAssignment = spec?.forms.some(({ keyType }) => keyType === "assignments");
  return isAssignment ? links.scopes(document) : links.ownersOfEntries(document, steps);
}

/** Names for a new entry of the map at these steps. `value` is the document as it stands. */
export const suggestEntries = (
  links: Links,
  document: ProjectDocument,
  value: unknown,
  steps: Steps,
): Suggestion[] => distinct(keysOf(links, owners(links, document, value, steps)));

function inExpression(links: Links, document: ProjectDocument, isWritten: boolean): Suggestion[] {
  const scopes = links.scopes(document);
  if (isWritten) return keysOf(links, scopes);
  const enums = scopes.flatMap((tree) => [...links.keys(tree)]);
  return [
    ...keysOf(links, scopes),
    ...plain(document.kind === "mapping" ? MAPPING_LOCALS : [], "of the percept"),
    ...enums.flatMap(([name, { values }]) => plain(values, `value of ${name}`)),
    ...itemsOf(dig(links.files.schema, "x-functions")).map((one) => ({
      label: String(dig(one, "name")),
      text: `${String(dig(one, "name"))}(`,
      detail: textOf(dig(one, "signature"))?.replace(/^[^(]*/, ""),
      description: textOf(dig(one, "description")),
    })),
    ...plain(["self"]),
  ];
}

/** Names that are no documents, but that other documents give. */
function inOtherFiles(links: Links, document: ProjectDocument, fields: string): Suggestion[] {
  const entries = (kind: string, field: string) =>
    visible(links, kind, document).flatMap((one) =>
      plain(
        entriesOf(links.value(one, field)).map(([name]) => name),
        one.name,
      ),
    );
  if (/\/(ability(\/run|\/if_missing)?|fight\/with)$/.test(fields))
    return entries("body", "abilities");
  if (/^tree.*\/action(\/run)?$/.test(fields)) return entries("action_set", "actions");
  if (/\/(react(\/run)?|rules\/[^/]+\/links)$/.test(fields))
    return entries("reaction_set", "reactions");
  if (/^tree\/(blackboard|arguments)\/[^/]+(\/type)?$/.test(fields))
    return plain(KEY_TYPES, "type");
  if (!/^scene.*\/(who|agent|source|target|on|for_each|keep_apart)$/.test(fields)) return [];
  return itemsOf(links.value(document, "actors")).flatMap((actor) =>
    plain([`${String(dig(actor, "name"))}${dig(actor, "count") ? "_*" : ""}`], "actor"),
  );
}

/** Values for the place at these steps. `value` is the document as it stands. */
export function suggestValues(
  links: Links,
  document: ProjectDocument,
  value: unknown,
  steps: Steps,
  spec: Spec,
): Suggestion[] {
  const fields = trail(document.kind, steps);
  const found: Suggestion[] = spec.forms.flatMap((form) => {
    if (form.type === "boolean") return plain([true, false]);
    const description = form.description === spec.description ? undefined : form.description;
    return form.type === "word" ? [{ label: String(form.word), description }] : [];
  });
  for (const kind of kindsNamed(document.kind, value, steps))
    for (const one of visible(links, kind, document))
      found.push({
        label: one.name,
        detail: spaced(kind),
        description: textOf(links.value(one, "description")),
      });
  found.push(...inOtherFiles(links, document, fields));
  const { keyType, unit, isWritten = false } = formOf(spec, "") ?? {};
  const entryOf = owners(links, document, value, steps.slice(0, -1));
  for (const tree of entryOf)
    found.push(...plain(links.keys(tree).get(String(steps.at(-1)))?.values ?? []));
  if (keyType === "name" || keyType === "tag") {
    const keys = keysOf(links, links.scopes(document)).filter(({ detail }) => detail === keyType);
    found.push(...keys.map((key) => ({ ...key, label: `$${key.label}` })));
  } else if (keyType || entryOf.length > 0 || fields.endsWith("/restart_on_change")) {
    const isKeyAlone = isWritten || keyType === "enum" || fields.endsWith("/restart_on_change");
    if (links.scopes(document).length > 0) found.push(...inExpression(links, document, isKeyAlone));
  }
  if (unit === "context")
    found.push(
      ...keysOf(links, links.scopes(document)),
      ...plain([...OWN_CONTEXTS, "target", "home", "perceived"], "context"),
    );
  if (unit === "number")
    found.push(
      ...plain(
        entriesOf(dig(value, "parameters")).map(([name]) => name),
        "parameter",
      ),
    );
  if (document.kind === "scene" && patternAt(value, steps)?.field === "key")
    found.push(...keysOf(links, links.treesOfWho(document, undefined)));
  return distinct(found);
}
