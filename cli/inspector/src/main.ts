import { hasPiece } from "./data/pieces";
import { el } from "./dom";
import { startReplay } from "./replay/app";
import { startWorkbench } from "./workbench/app";

const status = el("p", { class: "splash", role: "status" }, "Opening…");
document.body.append(status);
(hasPiece("workbench") ? startWorkbench() : startReplay()).then(
  () => status.remove(),
  (cause: unknown) => (status.textContent = `This page cannot be opened: ${String(cause)}`),
);
