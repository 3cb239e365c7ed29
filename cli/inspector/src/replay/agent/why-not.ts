import { type Cause, lineOf } from "../../data/format";
import { type Child, el, muted } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";
import type { Branches, TreeBranch } from "./branches";
import { link, type Part, section, timeLink } from "./section";

/** What the tree above the section shows, and which of its branches is asked about. */
export interface Question {
  branches: Branches | undefined;
  asked: TreeBranch | undefined;
  /** The branches to answer for. One that runs has no cause. */
  answers: [TreeBranch, Cause | undefined][];
  isAskedRunning: boolean;
  ask(branch: TreeBranch | undefined): void;
  reveal(node: number): void;
}

export function timeLeft(until: number | null | undefined, now: number): string | undefined {
  return until && until > now ? `${seconds(until - now)} left` : undefined;
}

function nodeLink(question: Question, node: number, title?: string): HTMLElement {
  const { label = "a node", place = "" } = question.branches?.tree.nodes[node] ?? {};
  const element = link(title ?? label, `${label}, at ${lineOf(place)}`, () =>
    question.reveal(node),
  );
  element.classList.add("culprit");
  element.removeAttribute("aria-label");
  return element;
}

/** A cooldown that holds the branch back now comes before the cause. */
function sentences(cause: Cause, cursor: Cursor, question: Question): Child[] {
  const { by, kind, text, until, cooldown } = cause;
  const isOfBranch = kind === "outranked" || kind === "later" || kind === "finished";
  const [left, cooling] = [timeLeft(until, cursor.time), timeLeft(cooldown?.[1], cursor.time)];
  const since = kind === "refused" || kind === "failed" ? "; it has not been tried since" : "";
  return [
    cooldown &&
      cooling &&
      el(
        "div",
        {},
        nodeLink(question, cooldown[0], "cooldown"),
        " holds it back, with ",
        el("mark", {}, cooling),
      ),
    nodeLink(question, by, isOfBranch ? question.branches?.around[by]?.title : undefined),
    ` ${text}`,
    until !== null && (left ? ", with " : `, until ${seconds(until)}${since}`),
    left && el("mark", {}, left),
  ];
}

/** Why the branches beside the running one are not running, or the one that is asked about. */
export function whyNot(cursor: Cursor, question: Question): Part {
  const inputs = () => [
    question.asked,
    question.isAskedRunning,
    ...question.answers.flatMap(([branch, cause]) => [
      branch,
      cause,
      timeLeft(cause?.until, cursor.time),
      timeLeft(cause?.cooldown?.[1], cursor.time),
    ]),
  ];
  const silence = () =>
    question.isAskedRunning ? "It is running." : muted("A recording of version 1 does not say.");
  const part = section("Why not?", inputs, () => [
    ...question.answers.map(([branch, cause]) =>
      el(
        "div",
        { class: "entry" },
        el("b", {}, `${branch.title} `),
        cause && el("span", { class: "since" }, timeLink(cursor, cause.time)),
        ...(cause ? sentences(cause, cursor, question) : [silence()]),
      ),
    ),
    question.asked
      ? link("All that were passed over", "Show all the branches that were passed over", () =>
          question.ask(undefined),
        )
      : question.branches && muted("Click any branch to ask about it."),
  ]);
  part.element.classList.add("why-not");
  return part;
}
