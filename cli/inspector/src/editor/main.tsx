import { createRoot } from "react-dom/client";
import { el } from "../dom";
import { Project } from "./project/store";
import { Sync } from "./project/sync";
import { causeOf } from "./protocol";
import { App } from "./shell/app";
import { keep, ProjectContext, recall } from "./shell/hooks";
import type { Selection } from "./workspace";

/** Opens what was open before a reload, or else the first tree. */
function reopen(project: Project): void {
  const { texts, documents } = project.getState();
  const kept = recall<Selection>("selection");
  const first = documents.find(({ kind }) => kind === "tree") ?? documents[0];
  if (kept && texts.has(kept.path)) project.select({ ...kept, by: "other" });
  else if (first) project.select({ path: first.path, address: [first.index], by: "other" });
}

async function start(): Promise<void> {
  const project = new Project();
  const sync = new Sync(project);
  await sync.start();
  reopen(project);
  document.title = `${project.getState().name} · Foeman`;
  addEventListener("pagehide", () => keep("selection", project.getState().selection));
  addEventListener("beforeunload", (event) => {
    if (Object.keys(project.getState().drafts).length > 0) event.preventDefault();
  });
  createRoot(document.body.appendChild(el("div"))).render(
    <ProjectContext value={project}>
      <App sync={sync} />
    </ProjectContext>,
  );
}

const status = el("p", { class: "splash", role: "status" }, "Opening…");
document.body.append(status);
start().then(
  () => status.remove(),
  (error: unknown) => (status.textContent = `The project cannot be opened: ${causeOf(error)}`),
);
