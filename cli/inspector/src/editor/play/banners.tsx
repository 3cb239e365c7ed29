import { useEffect } from "react";
import { seconds } from "../../words";
import type { Run } from "./run";
import type { Notice, Session } from "./session";

/** How long good news stays, in milliseconds. An error stays until it is dismissed. */
const NOTICE_LIFE = 4000;

function Toast({ session, notice }: { session: Session; notice: Notice }) {
  useEffect(() => {
    if (notice.is_error) return;
    const timer = setTimeout(() => session.dismiss(notice), NOTICE_LIFE);
    return () => clearTimeout(timer);
  }, [session, notice]);
  return (
    <div className="pl-card pl-row pl-notice" role={notice.is_error ? "alert" : "status"}>
      <span>{notice.text}</span>
      <button className="pl-close" aria-label="Dismiss" onClick={() => session.dismiss(notice)}>
        ×
      </button>
    </div>
  );
}

/** What came of orders and edits. */
export function Notices({ session }: { session: Session }) {
  return session.notices.map((notice, at) => <Toast key={at} session={session} notice={notice} />);
}

/** What stands between the user and a run that goes on. */
export function Banners({ session, run }: { session: Session; run: Run | undefined }) {
  const { failure, refusal } = session;
  return (
    <>
      {run?.hit && (
        <div className="pl-banner pl-hit" role="alert" aria-label="Breakpoint hit">
          <button className="link" title="Show this moment" onClick={() => run.showHit()}>
            Stopped at {seconds(run.hit.time)}
          </button>
          <span title={run.hit.text}>{run.hit.text}</span>
          <button title="One tick on (→)" onClick={() => run.step()}>
            Step
          </button>
          <button className="pl-main" title="Continue (C)" onClick={() => run.resume()}>
            Continue
          </button>
        </div>
      )}
      {run && (failure ?? refusal) !== undefined && (
        <details className="pl-banner pl-fault" role="alert" open={failure !== undefined}>
          <summary>
            {failure === undefined ? "It plays the last files that loaded" : "It cannot go on"}
            <span>{(failure ?? refusal)?.split("\n")[0]}</span>
          </summary>
          <pre className="pl-cause">{failure ?? refusal}</pre>
        </details>
      )}
    </>
  );
}
