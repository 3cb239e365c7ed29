/** How a project's documents lean on one another. */

import { meant } from "../project/documents";
import { childSpec, dig, entriesOf, formOf, itemsOf, type Steps } from "../schema/match";
import { documentSpec, type Form, type Spec } from "../schema/spec";
import type { ProjectDocument, State } from "../workspace";
import { parseFile } from "../yaml";
import { kindsNamed } from "./references";

export type Files = Pick<State, "texts" | "documents" | "scenes" | "schema">;

export interface Key {
  type: string;
  /** An enum's values. */
  values: string[];
  isShared: boolean;
  description: string | undefined;
}

export interface Place {
  steps: Steps;
  value: unknown;
  form: Form | undefined;
}

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

/** Whether a name fits a pattern in which `*` is any text. */
export const fitsPattern = (pattern: string, name: string): boolean =>
  new RegExp(
    `^${pattern.replace(/[^\w*]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`).replaceAll("*", ".*")}$`,
    "u",
  ).test(name);

function remembered<Value>(work: (document: ProjectDocument) => Value) {
  const known = new Map<string, Value>();
  return (document: ProjectDocument): Value => {
    const id = `${document.index}:${document.path}`;
    const value = known.get(id) ?? work(document);
    known.set(id, value);
    return value;
  };
}

/** It holds for the files as they were when it was made, and works each answer out once. */
export class Links {
  constructor(readonly files: Files) {}

  source = remembered(
    ({ path, index }) => parseFile(this.files.texts.get(path) ?? "").documents[index],
  );

  value(document: ProjectDocument, ...steps: Steps): unknown {
    return dig(this.source(document)?.value, ...steps);
  }

  named(kind: string, name: unknown, from: ProjectDocument): ProjectDocument[] {
    return typeof name === "string" ? meant(this.files, kind, name, from.path) : [];
  }

  ofKind(kind: string): ProjectDocument[] {
    return this.files.documents.filter((document) => document.kind === kind);
  }

  /** Every value in a document, each before those inside it. */
  places = remembered((document) => {
    const places: Place[] = [];
    const visit = (spec: Spec, value: unknown, steps: Steps) => {
      const form = formOf(spec, value);
      places.push({ steps, value, form });
      const children = Array.isArray(value) ? [...value.entries()] : entriesOf(value);
      // An alias may hold itself.
      if (steps.length > 400) return;
      for (const [step, child] of children) visit(childSpec(form, step), child, [...steps, step]);
    };
    visit(documentSpec(this.files.schema, document.kind), this.value(document), []);
    return places;
  });

  /** The documents that this one names. */
  references = remembered((document) =>
    this.places(document).flatMap(({ steps, value }) => {
      if (typeof value !== "string") return [];
      const kinds = kindsNamed(document.kind, this.value(document), steps);
      const named = kinds.flatMap((kind) => this.named(kind, value, document));
      return named.length > 0 ? [{ steps, named }] : [];
    }),
  );

  /** The trees whose keys a document's expressions read: itself, or those that use a mapping. */
  scopes = remembered((document): ProjectDocument[] => {
    if (document.kind === "tree") return [document];
    if (document.kind !== "mapping" && document.kind !== "query") return [];
    const uses = (tree: ProjectDocument) =>
      this.references(tree).some(({ named }) => named.includes(document));
    return this.ofKind("tree").filter(uses);
  });

  /** The keys that a tree declares. */
  keys = remembered((tree) => {
    const declared = ["arguments", "blackboard"].flatMap((part) =>
      entriesOf(this.value(tree, part)),
    );
    const keys = declared.map(([name, written]): [string, Key] => {
      const type = textOf(written) ?? dig(written, "enum") ?? dig(written, "type");
      const values = Array.isArray(type)
        ? type
        : this.named("enum", type, tree).flatMap((one) => itemsOf(this.value(one, "values")));
      return [
        name,
        {
          type: textOf(type) ?? "enum",
          values: values.map(String),
          isShared: dig(written, "shared") === true,
          description: textOf(dig(written, "description")),
        },
      ];
    });
    return new Map(keys);
  });

  /** An archetype and those that it extends, nearest first. */
  lineage = remembered((archetype) => {
    const line = new Set([archetype]);
    for (const one of line)
      for (const parent of this.named("archetype", this.value(one, "extends"), one))
        line.add(parent);
    return [...line];
  });

  treesOfArchetype(archetype: ProjectDocument): ProjectDocument[] {
    const giver = this.lineage(archetype).find((one) => this.value(one, "tree") !== undefined);
    return giver ? this.named("tree", this.value(giver, "tree"), giver) : [];
  }

  treesOfActor(scene: ProjectDocument, actor: unknown): ProjectDocument[] {
    if (dig(actor, "tree")) return this.named("tree", dig(actor, "tree"), scene);
    const archetypes = this.named("archetype", dig(actor, "archetype"), scene);
    return archetypes.flatMap((archetype) => this.treesOfArchetype(archetype));
  }

  /** The trees that the actors picked by `who` may run. Without names, that is all of them. */
  treesOfWho(scene: ProjectDocument, who: unknown): ProjectDocument[] {
    const patterns = itemsOf(who).filter((one) => typeof one === "string");
    const isPicked = (actor: unknown) => {
      const name = String(dig(actor, "name"));
      const count = Math.min(Number(dig(actor, "count") ?? 0), 5000);
      const names = [name, ...Array.from({ length: count }, (_, at) => `${name}_${at + 1}`)];
      return patterns.some((pattern) => names.some((one) => fitsPattern(pattern, one)));
    };
    const actors = itemsOf(this.value(scene, "actors"));
    const swapped = this.references(scene).filter(({ steps }) => steps.includes("set_tree"));
    return [
      ...(patterns.length > 0 ? actors.filter(isPicked) : actors).flatMap((actor) =>
        this.treesOfActor(scene, actor),
      ),
      ...swapped.flatMap(({ named }) => named),
    ];
  }

  /** The queries that the parameters of a `query`, `check_point` or `cover` may run. */
  queriesRun(tree: ProjectDocument, parameters: unknown): ProjectDocument[] {
    const name = textOf(parameters) ?? dig(parameters, "run") ?? dig(parameters, "query");
    const queries = this.named("query", name, tree);
    if (dig(parameters, "by_role") !== true) return queries;
    const sets = this.ofKind("role_set").filter((set) =>
      this.named("role_set", set.name, tree).includes(set),
    );
    return [
      ...queries,
      ...sets.flatMap((set) => this.references(set).flatMap(({ named }) => named)),
    ];
  }

  /** The documents whose keys are the entries of the map at these steps. */
  ownersOfEntries(document: ProjectDocument, steps: Steps): ProjectDocument[] {
    const [field, above] = [steps.at(-1), this.value(document, ...steps.slice(0, -1))];
    if (document.kind === "archetype" && field === "keys" && steps.length === 1) {
      const heirs = this.ofKind("archetype").filter((one) => this.lineage(one).includes(document));
      return heirs.flatMap((heir) => this.treesOfArchetype(heir));
    }
    if (document.kind === "scene" && field === "keys") {
      if (steps.at(-2) === "set_keys") return this.treesOfWho(document, dig(above, "who"));
      return this.treesOfActor(document, above);
    }
    if (document.kind !== "tree" || field !== "with" || steps[0] !== "root") return [];
    const slot = textOf(dig(above, "slot"));
    const filled = (slot === undefined ? [] : this.ofKind("archetype"))
      .filter((one) => this.named("archetype", one.name, document).includes(one))
      .flatMap((one) => this.named("tree", this.value(one, "slots", slot ?? ""), one));
    const subtrees = this.named("tree", dig(above, "subtree"), document);
    const isNode = slot !== undefined || dig(above, "subtree") !== undefined;
    return isNode ? [...subtrees, ...filled] : this.queriesRun(document, above);
  }
}

let last: Links | undefined;

export function linksOf(files: Files): Links {
  const members = ["texts", "documents", "scenes", "schema"] as const;
  const kept = last;
  return (last =
    kept && members.every((name) => kept.files[name] === files[name]) ? kept : new Links(files));
}
