import type { Problem } from "../protocol";
import { offsetOfPlace } from "../text/exact";
import { useMember, useProject } from "./hooks";

/** Shows what a message has between backticks as code. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

export function Problems() {
  const project = useProject();
  const problems = useMember("problems").toSorted((one, other) => +other.is_error - +one.is_error);
  const open = ({ path, from }: Problem) => {
    const text = project.getState().texts.get(path ?? "");
    if (path !== null && text !== undefined) project.jump(path, offsetOfPlace(text, ...from));
  };
  if (problems.length === 0) return <p className="ed-note">No problems.</p>;
  return problems.map((problem, at) => (
    <button key={at} className="ed-pick ed-problem" onClick={() => open(problem)}>
      <b data-level={problem.is_error ? "error" : "warning"}>
        {problem.is_error ? "error" : "warning"}
      </b>
      <span className="spring">
        <Prose text={problem.message} />{" "}
        <span className="muted">
          <Prose text={problem.help ?? ""} />
        </span>
      </span>
      <span className="muted">{[problem.path, problem.from[0]].filter(Boolean).join(":")}</span>
    </button>
  ));
}
