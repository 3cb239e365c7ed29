import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import type { Project, ProjectState } from "../project/store";
import type { Path } from "../protocol";
import { addressAt, rangeOf } from "../yaml";
import { completion, descriptions } from "./assist";
import { edited, exactOffset, offsetOfPlace, shown, shownOffset, type Splice } from "./exact";
import { look } from "./look";

/** Marks a transaction that comes from the project, and so is not sent back to it. */
const followed = Annotation.define<true>();

/** The jumps that have been made, so that opening a file again does not repeat one. */
const done = new WeakSet<object>();

const choose = StateEffect.define<{ from: number; to: number }>();
const chosenLine = Decoration.line({ class: "cm-chosen" });

/** The lines of what another panel has selected. */
const chosenLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, selection, changes, state }) {
    const range = effects.find((effect) => effect.is(choose))?.value;
    if (!range) return selection ? Decoration.none : lines.map(changes);
    const [first, last] = [state.doc.lineAt(range.from).number, state.doc.lineAt(range.to).number];
    const starts = Array.from(
      { length: last - first + 1 },
      (_, at) => state.doc.line(first + at).from,
    );
    return Decoration.set(starts.map((start) => chosenLine.range(start)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** One file in CodeMirror, kept in step with the project both ways. The project has the history. */
export class FileEditor {
  private readonly view: EditorView;
  private seen: Partial<ProjectState> = {};
  /** The exact text of what the view holds. */
  private exact: string;
  private isReporting = false;
  private readonly unsubscribe: () => void;

  constructor(
    parent: HTMLElement,
    private readonly project: Project,
    private readonly path: Path,
  ) {
    this.exact = project.getState().texts.get(path) ?? "";
    this.view = new EditorView({
      parent,
      doc: shown(this.exact),
      extensions: [
        lintGutter(),
        look,
        foldGutter(),
        drawSelection(),
        highlightActiveLine(),
        highlightSelectionMatches(),
        bracketMatching(),
        search({ top: true }),
        chosenLines,
        tooltips({ parent: document.body }),
        autocompletion({ override: [completion(project.getState, path)], icons: false }),
        descriptions(project.getState, path),
        EditorState.allowMultipleSelections.of(true),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          indentWithTab,
          ...defaultKeymap,
          ...searchKeymap,
          ...foldKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": `The text of ${path}` }),
        EditorView.updateListener.of((update) => this.report(update)),
      ],
    });
    this.unsubscribe = project.subscribe(() => this.follow());
    this.follow();
  }

  /** The caret's offset in the exact text. */
  get caret(): number {
    return exactOffset(this.exact, this.view.state.selection.main.head);
  }

  destroy(): void {
    this.unsubscribe();
    this.view.destroy();
  }

  private report({ transactions, docChanged, selectionSet, changes }: ViewUpdate): void {
    if (!(docChanged || selectionSet) || transactions.some((one) => one.annotation(followed)))
      return;
    const { project, path } = this;
    const splices: Splice[] = [];
    changes.iterChanges((from, to, _, __, text) =>
      splices.push({ from, to, insert: text.toString() }),
    );
    this.exact = edited(this.exact, splices);
    this.isReporting = true;
    try {
      const address = addressAt(this.exact, this.caret) ?? null;
      const selection = { path, address, by: "text" as const };
      if (JSON.stringify(selection) !== JSON.stringify(project.getState().selection))
        project.select(selection);
      if (docChanged) project.change("Typing", { [path]: this.exact }, `typing ${path}`);
    } finally {
      this.isReporting = false;
    }
  }

  private follow(): void {
    if (this.isReporting) return;
    const [state, seen] = [this.project.getState(), this.seen];
    const { selection, jump, problems, checked } = (this.seen = state);
    const text = state.texts.get(this.path);
    if (text === undefined) return;
    if (text !== this.exact) this.replace(text);
    const isChecked = checked.get(this.path) === text;
    if (isChecked && (problems !== seen.problems || checked !== seen.checked)) this.mark(state);
    if (jump?.path === this.path && !done.has(jump) && selection?.by === "text") {
      this.place(jump.offset);
      if (jump.takesFocus) requestAnimationFrame(() => this.view.focus());
      done.add(jump);
    } else if (selection !== seen.selection && selection?.path === this.path && selection.address) {
      const range =
        selection.by === "text" && seen.selection ? undefined : rangeOf(text, selection.address);
      if (range)
        this.place(
          range.key?.from ?? range.from,
          selection.address.length > 1 ? { end: range.to } : { toTop: true },
        );
    }
  }

  /** Changes only what differs, so that the caret and the folds stay. */
  private replace(exact: string): void {
    const text = shown(exact);
    const changes = diff(this.view.state.doc.toString(), text, { scanLimit: 500 }).map((one) => ({
      from: one.fromA,
      to: one.toA,
      insert: text.slice(one.fromB, one.toB),
    }));
    this.exact = exact;
    this.view.dispatch({ changes, annotations: followed.of(true) });
  }

  private place(start: number, { end, toTop }: { end?: number; toTop?: boolean } = {}): void {
    const from = shownOffset(this.exact, start);
    const { view } = this;
    const { top, from: line } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const isInView = !toTop && top >= scrollTop && top < scrollTop + clientHeight - 40;
    const effects: StateEffect<unknown>[] = [
      EditorView.scrollIntoView(end === undefined ? from : line, {
        y: isInView ? "nearest" : "start",
        yMargin: isInView ? 0 : 24,
        xMargin: 60,
      }),
    ];
    if (end !== undefined)
      effects.push(choose.of({ from, to: Math.max(from, shownOffset(this.exact, end) - 1) }));
    view.dispatch({ selection: { anchor: from }, effects, annotations: followed.of(true) });
  }

  private mark({ problems }: ProjectState): void {
    const offset = (place: [number, number]) =>
      shownOffset(this.exact, offsetOfPlace(this.exact, ...place));
    const diagnostics = problems
      .filter(({ path }) => path === this.path)
      .map(({ from, to, is_error, message, help }) => ({
        from: offset(from),
        to: Math.max(offset(from), offset(to)),
        severity: is_error ? ("error" as const) : ("warning" as const),
        message: help ? `${message}\n${help}` : message,
      }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
