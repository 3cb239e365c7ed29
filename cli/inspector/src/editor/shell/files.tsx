import { useMember, useProject } from "./hooks";

export function Files() {
  const project = useProject();
  return (
    <div className="ed-scroll">
      {useMember("documents").map(({ path, index, kind, name }) => (
        <div key={path + index}>
          <button
            className="link"
            onClick={() => project.select({ path, address: [index], by: "other" })}
          >
            {kind} {name}
          </button>
        </div>
      ))}
    </div>
  );
}
