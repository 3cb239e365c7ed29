import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Thing } from "../names/mentions";
import { RenameDialog, titleOf, Uses } from "../names/panel";
import { namesOf } from "../names/uses";
import { PlayPanel } from "../play/panel";
import type { Sync } from "../project/sync";
import type { FileEditor } from "../text/editor";
import { Bench } from "./bench";
import { type Commands, CommandsContext } from "./commands";
import { MoveDialog, NewDialog } from "./create";
import { Files } from "./files";
import { Guard } from "./guard";
import { useKept, useMember, useProject } from "./hooks";
import { IconButton } from "./icon";
import { useKeys } from "./keys";
import { Banners, Notices } from "./notices";
import { Problems } from "./problems";
import { Split } from "./split";
import { type Mode, MODES, TopBar } from "./topbar";

/** Makes a field that is being typed in hand over its text. */
function enterField(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement && field.matches(".ed-input"))) return;
  field.blur();
  field.focus();
}

export function App({ sync }: { sync: Sync }) {
  const project = useProject();
  const [mode, setMode] = useKept<Mode>("mode", useMember("isAttached") ? "Play" : "Edit");
  const [dialog, setDialog] = useState<ReactNode>();
  const [dock, setDock] = useState<"problems" | Thing>();
  const editor = useRef<FileEditor>(undefined);
  const showFiles = () => mode === "Play" && setMode("Both");
  useEffect(() => {
    let { jump } = project.getState();
    return project.subscribe(() => {
      if (jump !== project.getState().jump) showFiles();
      jump = project.getState().jump;
    });
  });

  const commands = useMemo((): Commands => {
    const close = () => setDialog(undefined);
    return {
      create: () => setDialog(<NewDialog close={close} />),
      move: (path) => setDialog(<MoveDialog path={path} close={close} />),
      rename: (thing) => setDialog(<RenameDialog thing={thing} sync={sync} close={close} />),
      showUses: setDock,
    };
  }, [sync]);

  /** Acts on the name under the caret, or else the first in what is selected. */
  const onName = (act: (thing: Thing) => void) => () => {
    enterField();
    const state = project.getState();
    const { selection } = state;
    if (!selection || mode === "Play") return;
    const names = namesOf(state);
    const caret = selection.by === "text" ? editor.current?.caret : undefined;
    const thing =
      caret === undefined ? names.inSelection(selection) : names.atOffset(selection.path, caret);
    if (thing) act(thing);
    else project.notify("Put the caret on the name of a key or a document first.");
  };
  const goToDeclaration = (thing: Thing) => {
    const { mentions } = namesOf(project.getState()).usesOf(thing);
    const declared = mentions.filter(({ role }) => role === "declared");
    const found =
      declared.find(({ things }) => things[0]?.document === thing.document) ?? declared[0];
    if (found) project.jump(found.path, found.from);
  };
  const save = () => {
    enterField();
    void sync.save();
  };
  useKeys({
    "Mod+s": save,
    "Mod+z": () => project.travel("undo"),
    "Mod+y": () => project.travel("redo"),
    "Mod+Shift+z": () => project.travel("redo"),
    "Mod+p": () => {
      showFiles();
      requestAnimationFrame(() =>
        document.querySelector<HTMLInputElement>(".ed-files input")?.select(),
      );
    },
    "Alt+n": commands.create,
    F2: onName(commands.rename),
    F12: onName(goToDeclaration),
    "Shift+F12": onName(commands.showUses),
    ...Object.fromEntries(MODES.map((one, at) => [`Alt+${at + 1}`, () => setMode(one)])),
  });

  const toggleProblems = () => {
    setDock(dock === "problems" && mode !== "Play" ? undefined : "problems");
    showFiles();
  };
  const open = (path: string) => {
    project.select({ path, address: null, by: "other" });
    showFiles();
  };
  return (
    <CommandsContext value={commands}>
      <div className="ed-app">
        <TopBar mode={mode} setMode={setMode} save={save} toggleProblems={toggleProblems} />
        <Banners open={open} />
        <Split
          name="modes"
          isStacked
          share={0.42}
          only={mode === "Edit" ? "first" : mode === "Play" && "second"}
        >
          <Split name="files" share={Math.min(0.2, 215 / innerWidth)}>
            <Files />
            <Split name="dock" isStacked share={0.74} only={!dock && "first"}>
              <Bench isLow={mode !== "Edit"} editor={editor} />
              {dock && (
                <div className="ed-panel ed-dock">
                  <div className="ed-head">
                    <b className="ed-cut spring">
                      {dock === "problems" ? "Problems" : `Uses of ${titleOf(dock)}`}
                    </b>
                    <IconButton
                      icon="close"
                      label="Close the list"
                      onClick={() => setDock(undefined)}
                    />
                  </div>
                  <div className="ed-scroll">
                    <Guard input={dock}>
                      {dock === "problems" ? <Problems /> : <Uses thing={dock} />}
                    </Guard>
                  </div>
                </div>
              )}
            </Split>
          </Split>
          <Guard>
            <PlayPanel workspace={project} isShown={mode !== "Edit"} />
          </Guard>
        </Split>
        <Guard input={dialog}>{dialog}</Guard>
        <Notices />
      </div>
    </CommandsContext>
  );
}
