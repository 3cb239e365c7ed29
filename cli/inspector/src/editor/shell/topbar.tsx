import { useMember, usePart, useProject } from "./hooks";
import { IconButton } from "./icon";

export const MODES = ["Edit", "Play", "Both"] as const;
export type Mode = (typeof MODES)[number];

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

interface Props {
  mode: Mode;
  setMode: (mode: Mode) => void;
  save: () => void;
  toggleProblems: () => void;
}

export function TopBar({ mode, setMode, save, toggleProblems }: Props) {
  const project = useProject();
  const [undo, redo] = [useMember("undo"), useMember("redo")];
  const unsaved = usePart(({ drafts }) => Object.keys(drafts).length);
  const problems = useMember("problems");
  const errors = problems.filter((problem) => problem.is_error).length;
  const warnings = problems.length - errors;
  const tally = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  return (
    <div className="ed-top">
      <b className="brand">Foeman</b>
      <h1>{useMember("name")}</h1>
      <div className="ed-segments" role="group" aria-label="Mode">
        {MODES.map((one, at) => (
          <button
            key={one}
            aria-pressed={one === mode}
            title={`Alt+${at + 1}`}
            onClick={() => setMode(one)}
          >
            {one}
          </button>
        ))}
      </div>
      <span className="spring" />
      <button
        className="ed-tally"
        data-level={errors ? "error" : warnings ? "warning" : "none"}
        aria-busy={usePart(({ checked, texts }) => checked !== texts)}
        title="Show the problems"
        onClick={toggleProblems}
      >
        {tally.filter(Boolean).join(", ") || "No problems"}
      </button>
      <IconButton
        icon="undo"
        label={undo ? `Undo: ${undo}` : "Undo"}
        disabled={!undo}
        onClick={() => project.travel("undo")}
      />
      <IconButton
        icon="redo"
        label={redo ? `Redo: ${redo}` : "Redo"}
        disabled={!redo}
        onClick={() => project.travel("redo")}
      />
      <button className="ed-main ed-save" title="Ctrl+S" disabled={unsaved === 0} onClick={save}>
        {unsaved === 0 ? "Saved" : `Save ${counted(unsaved, "file")}`}
      </button>
    </div>
  );
}
