/** Finds each place where one document names a key or a document. */

import type { Path } from "../protocol";
import { dig, entriesOf, type Steps } from "../schema/match";
import { scalarAt } from "../schema/source";
import type { Address, ProjectDocument } from "../workspace";
import { isRecord } from "../yaml";
import { rangeWithin, type Word, wordsIn, wordsInLog } from "./expression";
import type { Key, Links, Place } from "./links";
import { patternAt, trail } from "./references";

/** A document, or with `key` one of its keys. A query's contexts and parameters count as its keys. */
export interface Thing {
  document: ProjectDocument;
  key?: string;
}

export interface Mention {
  name: string;
  path: Path;
  address: Address;
  /** Into the file's exact text. */
  from: number;
  to: number;
  role: "declared" | "written" | "read";
  /** All that it names at once, which must therefore keep one name. */
  things: Thing[];
}

/** In a mapping's rules these are not keys. */
export const MAPPING_LOCALS = ["source", "position", "strength", "magnitude"];
/** The contexts that no key can fill. */
export const OWN_CONTEXTS = ["self", "item", "allies", "hostiles", "claims", "threat"];

type Wanted = Pick<Key, "type" | "values">;

function writtenWord(text: string): Word {
  const name = text.replace(/^\$/, "");
  return { name, at: text.length - name.length, role: "written" };
}

class Finder {
  readonly mentions: Mention[] = [];

  constructor(
    private readonly links: Links,
    private readonly document: ProjectDocument,
  ) {}

  /** `word` is the name's place within a longer scalar. With `isKey` that scalar is a map's key. */
  add(
    steps: Steps,
    things: Thing[],
    role: Mention["role"],
    { word, isKey }: { word?: Word; isKey?: boolean } = {},
  ): void {
    const { path, index } = this.document;
    const source = things.length > 0 ? this.links.source(this.document) : undefined;
    const scalar = source && scalarAt(source, steps, isKey);
    if (!scalar) return;
    const { name, at } = word ?? { name: scalar.source ?? "", at: 0 };
    const range = rangeWithin(this.links.files.texts.get(path) ?? "", scalar, at, name.length);
    if (range)
      this.mentions.push({ name, path, address: [index, ...steps], ...range, role, things });
  }

  keysIn(owners: ProjectDocument[], key: string): Thing[] {
    const has = (owner: ProjectDocument) =>
      owner.kind === "query" || this.links.keys(owner).has(key);
    return owners.filter(has).map((document) => ({ document, key }));
  }

  typeOf(owners: ProjectDocument[], key: string): Wanted | undefined {
    return owners.map((owner) => this.links.keys(owner).get(key)).find(Boolean);
  }

  words(steps: Steps, words: Word[]): void {
    const { links, document } = this;
    for (const word of words) {
      if (word.role === "object") {
        const objects = links.named("object", word.name, document);
        this.add(
          steps,
          objects.map((document) => ({ document })),
          "read",
          { word },
        );
      } else if (
        document.kind !== "mapping" ||
        word.role === "written" ||
        !MAPPING_LOCALS.includes(word.name)
      )
        this.add(steps, this.keysIn(links.scopes(document), word.name), word.role, { word });
    }
  }

  /** A constant, a key or an expression. The type that is wanted tells which. */
  parameter(steps: Steps, value: unknown, { type, values }: Wanted): void {
    if (Array.isArray(value) && value.length === 3 && type !== "route")
      value.forEach((axis, at) =>
        this.parameter([...steps, at], axis, { type: "float", values: [] }),
      );
    if (typeof value !== "string" || value.startsWith("$$")) return;
    const source = this.links.source(this.document);
    const isQuoted = type === "any" && source && scalarAt(source, steps)?.type !== "PLAIN";
    if (!value.startsWith("$") && (type === "name" || type === "tag" || isQuoted)) return;
    const scopes = this.links.scopes(this.document);
    this.words(
      steps,
      wordsIn(value, (key) => this.typeOf(scopes, key)?.values ?? [], values),
    );
  }

  /** A map from keys to their values. */
  entries({ steps, value }: Place, owners: ProjectDocument[], hasExpressions: boolean): void {
    for (const [written, given] of entriesOf(value)) {
      const [word, at] = [writtenWord(written), [...steps, written]];
      const { name } = word;
      this.add(at, this.keysIn(owners, name), "written", { word, isKey: true });
      if (hasExpressions)
        this.parameter(at, given, this.typeOf(owners, name) ?? { type: "place", values: [] });
    }
  }

  inBehaviour(place: Place): void {
    const { steps, value, form } = place;
    const { links, document } = this;
    const fields = trail(document.kind, steps);
    if (steps.length === 2 && /^tree\/(blackboard|arguments)\//.test(fields))
      return this.add(steps, this.keysIn([document], String(steps[1])), "declared", {
        isKey: true,
      });
    if (isRecord(value) && form?.keyType === "assignments")
      return this.entries(place, links.scopes(document), true);
    if (isRecord(value) && steps.at(-1) === "with" && form?.family !== "tree_node")
      return this.entries(place, links.ownersOfEntries(document, steps), true);
    // A word that the schema lists is a value of the parameter's enum.
    if (typeof value !== "string" || form?.type !== "string") return;
    if (form.isWritten) this.words(steps, [writtenWord(value)]);
    else if (/\/(restart_on_change|switch\/key)$/.test(fields))
      this.parameter(steps, value, { type: "key", values: [] });
    else if (form.keyType) this.parameter(steps, value, { type: form.keyType, values: [] });
    else if (/\/log(\/text)?$/.test(fields)) this.words(steps, wordsInLog(value));
  }

  inQuery({ steps, value, form }: Place): void {
    const { document } = this;
    if (steps.length === 2 && (steps[0] === "parameters" || steps[0] === "contexts"))
      this.add(steps, [{ document, key: String(steps[1]) }], "declared", { isKey: true });
    const isSlot = form?.unit === "context" || form?.unit === "number";
    if (isSlot && typeof value === "string" && !OWN_CONTEXTS.includes(value))
      this.add(steps, [{ document, key: value }], "read");
  }

  inSetUp(place: Place): void {
    const { steps, value } = place;
    const { links, document } = this;
    if (steps.at(-1) === "keys") this.entries(place, links.ownersOfEntries(document, steps), false);
    const found = typeof value === "string" && patternAt(links.value(document), steps);
    if (!found || found.field !== "key") return;
    const trees = links.treesOfWho(document, dig(found.pattern, "agent"));
    this.add(steps, this.keysIn(trees, value), "read");
  }
}

export function mentionsIn(links: Links, document: ProjectDocument): Mention[] {
  const finder = new Finder(links, document);
  finder.add([document.kind], [{ document }], "declared");
  for (const { steps, named } of links.references(document))
    finder.add(
      steps,
      named.map((document) => ({ document })),
      "read",
    );
  for (const place of links.places(document)) {
    if (document.kind === "tree" || document.kind === "mapping") finder.inBehaviour(place);
    else if (document.kind === "query") finder.inQuery(place);
    else if (document.kind === "scene" || document.kind === "archetype") finder.inSetUp(place);
  }
  return finder.mentions;
}
