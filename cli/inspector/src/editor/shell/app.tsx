import { GraphPanel } from "../graph/panel";
import { PlayPanel } from "../play/panel";
import type { Sync } from "../project/sync";
import { TextPanel } from "../text/panel";
import { Files } from "./files";
import { Guard } from "./guard";
import { useKept, useMember, useProject } from "./hooks";
import { useKeys } from "./keys";
import { Banners, Notices } from "./notices";
import { Split } from "./split";
import { type Mode, TopBar } from "./topbar";

export function App({ sync }: { sync: Sync }) {
  const project = useProject();
  const [mode, setMode] = useKept<Mode>("mode", useMember("isAttached") ? "Play" : "Edit");
  const selection = useMember("selection");
  const tree = useMember("documents").find(
    ({ path, index, kind }) =>
      kind === "tree" && path === selection?.path && index === (selection.address?.[0] ?? 0),
  );
  const save = () => void sync.save();
  useKeys({
    "Mod+s": save,
    "Mod+z": () => project.travel("undo"),
    "Mod+Shift+z": () => project.travel("redo"),
  });
  return (
    <div className="ed-app">
      <TopBar mode={mode} setMode={setMode} save={save} toggleProblems={() => undefined} />
      <Banners open={() => undefined} />
      <Split
        name="modes"
        isStacked
        share={0.42}
        only={mode === "Edit" ? "first" : mode === "Play" && "second"}
      >
        <Split name="files" share={0.15}>
          <Files />
          <Split name="graph" share={0.6}>
            <Guard>
              {tree && <GraphPanel key={tree.path + tree.index} workspace={project} tree={tree} />}
            </Guard>
            {selection && <TextPanel path={selection.path} />}
          </Split>
        </Split>
        <Guard>
          <PlayPanel workspace={project} isShown={mode !== "Edit"} />
        </Guard>
      </Split>
      <Notices />
    </div>
  );
}
