import { useEffect } from "react";
import type { Notice } from "../project/store";
import { useMember, useProject } from "./hooks";
import { IconButton } from "./icon";

function Toast({ id, text, isError }: Notice) {
  const { dismiss } = useProject();
  useEffect(() => {
    const timer = setTimeout(() => dismiss(id), isError ? 12_000 : 4000);
    return () => clearTimeout(timer);
  }, [dismiss, id, isError]);
  return (
    <div className="ed-notice" role={isError ? "alert" : "status"}>
      <span>{text}</span>
      <IconButton icon="close" label="Dismiss" onClick={() => dismiss(id)} />
    </div>
  );
}

export function Notices() {
  return (
    <div className="ed-notices">
      {useMember("notices").map((notice) => (
        <Toast key={notice.id} {...notice} />
      ))}
    </div>
  );
}

/** What stays wrong until the user acts. */
export function Banners({ open }: { open: (path: string) => void }) {
  const outage = useMember("outage");
  const conflicts = [...useMember("conflicts")];
  return (
    <>
      {outage !== undefined && (
        <div className="ed-banner" role="alert">
          Nothing can be saved or checked, so copy your edits before you close this page. {outage}
        </div>
      )}
      {conflicts.length > 0 && (
        <div className="ed-banner" role="alert">
          Changed both here and on disk:
          {conflicts.map((path) => (
            <button key={path} className="link" onClick={() => open(path)}>
              {path}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
