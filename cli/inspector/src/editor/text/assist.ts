/** Completion and descriptions, from the schema and the project's names. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { el } from "../../dom";
import { type Files, linksOf } from "../names/links";
import { type Suggestion, suggestEntries, suggestValues } from "../names/suggest";
import { namesOf } from "../names/uses";
import { spaced } from "../project/documents";
import type { Path } from "../protocol";
import { dig, entriesOf, formOf, specsAlong } from "../schema/match";
import { kindOf, KINDS, spotAt } from "../schema/source";
import { ANY, documentSpec, type Spec } from "../schema/spec";
import { parseFile } from "../yaml";
import { exactOffset } from "./exact";

/** Stands in for the word that is being typed, so that the file can be parsed. */
const PROBE = "xPROBEx";

/** The fields that a map with these others may still take. */
function fieldsLeft(spec: Spec, others: string[]): Suggestion[] {
  const maps = spec.forms.filter((form) => form.type === "map");
  const fitting = maps.filter((form) => others.every((name) => form.fields.has(name)));
  return (fitting.length > 0 ? fitting : maps).flatMap((form) =>
    [...form.fields]
      .filter(([label]) => !others.includes(label))
      .map(([label, field]) => ({ label, description: field.description ?? form.description })),
  );
}

/** What may replace the text from `from` to `to`. */
export function suggestAt(
  files: Files,
  path: Path,
  text: string,
  from: number,
  to: number,
): Suggestion[] {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const startsEntry = /(^|\n) *(- +)*$/.test(before) && /^ *(#.*)?(\n|$)/.test(after);
  const { documents, isJson } = parseFile(before + PROBE + (startsEntry ? ": " : "") + after);
  const spot = spotAt(documents, from + 1);
  if (!spot?.scalar.source?.includes(PROBE)) return [];
  const { index, steps, isKey } = spot;
  const value = documents[index]?.value;
  const kind = kindOf(value);
  const needsColon = !isJson && !/^["']?\s*:/.test(after);
  const asKey = (one: Suggestion) => (needsColon ? { ...one, text: `${one.label}: ` } : one);
  if (!kind) return isKey ? ["version", ...KINDS].map((label) => asKey({ label })) : [];
  const links = linksOf(files);
  const document = files.documents.find((one) => one.path === path && one.index === index) ?? {
    path,
    index,
    kind,
    name: "",
  };
  const at = isKey ? steps.slice(0, -1) : steps;
  const spec = specsAlong(documentSpec(files.schema, kind), value, at).at(-1);
  if (!spec) return [];
  const others = isKey
    ? entriesOf(dig(value, ...at))
        .map(([name]) => name)
        .filter((name) => !name.includes(PROBE))
    : [];
  const keys = [...fieldsLeft(spec, others), ...suggestEntries(links, document, value, at)]
    .filter(({ label }) => !others.includes(label))
    .map(asKey);
  const isAlone = others.length === 0 && startsEntry;
  const values = !isKey || isAlone ? suggestValues(links, document, value, at, spec) : [];
  // An item of `[a, b]` may be a map of one entry.
  const takesKeys = isKey || (typeof steps.at(-1) === "number" && spot.scalar.source === PROBE);
  const isListed = ({ label }: Suggestion) => values.some((one) => one.label === label);
  return [...values, ...(takesKeys ? keys.filter((key) => !isListed(key)) : [])];
}

export const completion =
  (files: () => Files, path: Path) =>
  (context: CompletionContext): CompletionResult | null => {
    const from = context.matchBefore(/[\p{L}\p{N}_.]*/u)?.from ?? context.pos;
    if (from === context.pos && !context.explicit) return null;
    const text = context.state.doc.toString();
    const options = suggestAt(files(), path, text, from, context.pos).map(
      ({ label, detail, description, text: written = label }): Completion => ({
        label,
        detail,
        apply: text[from - 1] === "$" ? written.replace(/^\$/, "") : written,
        info: description,
      }),
    );
    return { from, options, validFor: /^[\p{L}_][\p{L}\p{N}_.]*$/u };
  };

function describe(files: Files, path: Path, offset: number): string | undefined {
  const names = namesOf(files);
  const thing = names.atOffset(path, offset);
  if (thing) {
    const { document, key } = thing;
    const declared = key === undefined ? undefined : names.links.keys(document).get(key);
    const owner = `${spaced(document.kind)} ${document.name}`;
    const title =
      key === undefined
        ? `${owner}, in ${document.path}`
        : `${key}: ${declared?.type ?? "input"}, of the ${owner}`;
    const about =
      key === undefined ? names.links.value(document, "description") : declared?.description;
    const keys = "F12 goes there, Shift+F12 lists its uses, and F2 renames it.";
    return [title, declared?.values.join(", "), about, keys].filter(Boolean).join("\n");
  }
  const { documents } = parseFile(files.texts.get(path) ?? "");
  const spot = spotAt(documents, offset);
  const value = spot && documents[spot.index]?.value;
  const kind = kindOf(value);
  if (!spot || !kind) return undefined;
  const [spec = ANY, outer = ANY] = specsAlong(
    documentSpec(files.schema, kind),
    value,
    spot.steps,
  ).reverse();
  if (!spot.isKey) {
    const form = formOf(spec, spot.scalar.value);
    return form?.type === "word" ? form.description : undefined;
  }
  const usual = spec.default === undefined ? "" : `Default: ${JSON.stringify(spec.default)}`;
  // A gate or a generator is described on the map that holds its name.
  const about =
    spec.description ?? formOf(outer, dig(value, ...spot.steps.slice(0, -1)))?.description;
  return [about, usual].filter(Boolean).join("\n");
}

export const descriptions = (files: () => Files, path: Path) =>
  hoverTooltip((_, pos) => {
    const text = describe(files(), path, exactOffset(files().texts.get(path) ?? "", pos));
    if (!text) return null;
    return {
      pos,
      above: true,
      create: () => ({ dom: el("div", { class: "cm-description" }, text) }),
    };
  });
