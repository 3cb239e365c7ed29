/** Gathers the mentions of a project into groups that share one name. */

import { companions } from "../project/documents";
import { dig, itemsOf, startsWith } from "../schema/match";
import type { ProjectDocument, Selection } from "../workspace";
import { type Files, type Links, linksOf } from "./links";
import { type Mention, mentionsIn, type Thing } from "./mentions";

export interface Uses {
  name: string;
  /** Everything that goes by this name, and must go on doing so. */
  things: Thing[];
  mentions: Mention[];
}

const idOf = ({ document, key }: Thing) => JSON.stringify([document.path, document.index, key]);

/** The contexts and parameters of each query in a tree that a key of the same name would fill. */
export function openSlots(links: Links, tree: ProjectDocument, mentions: Mention[]): Thing[] {
  return links.references(tree).flatMap(({ steps, named }) => {
    if (named[0]?.kind !== "query") return [];
    const parameters = links.value(
      tree,
      ...(steps.at(-1) === "cover" ? steps : steps.slice(0, -1)),
    );
    const queries = links.queriesRun(tree, parameters);
    const isOpen = ({ document, key }: Thing) =>
      key !== undefined &&
      queries.includes(document) &&
      dig(parameters, "with", key) === undefined &&
      typeof links.value(document, "parameters", key) !== "number";
    return mentions.flatMap(({ things }) => things.filter(isOpen));
  });
}

/** Pairs that are tied by having the same name, though no file says so. */
function unwrittenTies(links: Links, mentions: Mention[]): Thing[][] {
  const ties: Thing[][] = [];
  const trees = links.ofKind("tree");
  const inQueries = mentions.filter(({ things }) => things[0]?.document.kind === "query");
  for (const tree of trees) {
    const keys = links.keys(tree);
    for (const slot of openSlots(links, tree, inQueries))
      if (keys.has(slot.key ?? "")) ties.push([slot, { document: tree, key: slot.key }]);
    const near = companions(links.files, tree.path);
    for (const [key, { isShared }] of keys) {
      const shares = (other: ProjectDocument) =>
        (near.has(other.path) ||
          (near.size === 1 && companions(links.files, other.path).size === 1)) &&
        links.keys(other).get(key)?.isShared;
      if (isShared) ties.push(trees.filter(shares).map((document) => ({ document, key })));
    }
  }
  // An actor without a body has the one that is named like its archetype.
  for (const scene of links.ofKind("scene"))
    for (const actor of itemsOf(links.value(scene, "actors"))) {
      const named = (kind: string) => links.named(kind, dig(actor, "archetype"), scene);
      if (!dig(actor, "body"))
        ties.push([...named("archetype"), ...named("body")].map((document) => ({ document })));
    }
  return ties;
}

export class Names {
  readonly mentions: Mention[];
  private readonly ties: Thing[][];

  constructor(readonly links: Links) {
    this.mentions = links.files.documents.flatMap((document) => mentionsIn(links, document));
    const written = this.mentions.map(({ things }) => things);
    this.ties = [...written, ...unwrittenTies(links, this.mentions)].filter(
      (tie) => tie.length > 1,
    );
  }

  usesOf(thing: Thing): Uses {
    const things = new Map([[idOf(thing), thing]]);
    for (const id of things.keys())
      for (const tie of this.ties)
        if (tie.some((one) => idOf(one) === id)) for (const one of tie) things.set(idOf(one), one);
    const mentions = this.mentions
      .filter((mention) => mention.things.some((one) => things.has(idOf(one))))
      .sort((one, other) => one.path.localeCompare(other.path) || one.from - other.from);
    return { name: thing.key ?? thing.document.name, things: [...things.values()], mentions };
  }

  atOffset(path: string, offset: number): Thing | undefined {
    const isHere = (one: Mention) => one.path === path && one.from <= offset && offset <= one.to;
    return this.mentions.find(isHere)?.things[0];
  }

  /** The first name in what is selected. */
  inSelection({ path, address }: Selection): Thing | undefined {
    const isInside = (one: Mention) => one.path === path && startsWith(one.address, address ?? []);
    return this.mentions.find(isInside)?.things[0];
  }

  /** The same thing after an edit, which may have moved its document in the file. */
  again({ document: { path, kind, name }, key }: Thing): Thing | undefined {
    const document = this.links.ofKind(kind).find((one) => one.path === path && one.name === name);
    return document && { document, key };
  }
}

let last: Names | undefined;

export function namesOf(files: Files): Names {
  const links = linksOf(files);
  return (last = last?.links === links ? last : new Names(links));
}
