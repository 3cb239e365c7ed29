import { createContext, use } from "react";
import type { Edit } from "../graph/edits";
import type { Links } from "../names/links";
import type { Problem } from "../protocol";
import type { Steps } from "../schema/match";
import type { Address, ProjectDocument } from "../workspace";

export interface Help {
  title: string;
  text: string;
}

/** What all the fields of one document's form share. */
export interface FormScope {
  document: ProjectDocument;
  links: Links;
  /** The whole document. */
  value: unknown;
  problems: { address: Address; problem: Problem }[];
  selected: Address | undefined;
  /**
   * Changes the file's text as one step, or says why it cannot.
   * Then the field at `next`, or at the edit's own address, has the focus.
   */
  edit(label: string, change: (text: string) => string | Edit, next?: Address): void;
  select(address: Address): void;
  setHelp(help: Help | undefined): void;
}

export const FormContext = createContext<FormScope | undefined>(undefined);

export function useForm(): FormScope {
  const scope = use(FormContext);
  if (!scope) throw new Error("a field is outside any form");
  return scope;
}

export const stepsOf = (address: Address): Steps => address.slice(1);
