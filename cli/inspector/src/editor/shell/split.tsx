import { type ReactNode, useRef } from "react";
import { useKept } from "./hooks";

interface Props {
  /** Its share is kept under this name. */
  name: string;
  isStacked?: boolean;
  /** The first pane's share to begin with. */
  share: number;
  /** Shows one pane alone. The other stays mounted. */
  only?: "first" | "second" | false;
  children: [ReactNode, ReactNode];
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Two panes, with a bar between them that can be dragged or moved by the arrow keys. */
export function Split({ name, isStacked, share: first, only, children }: Props) {
  const [kept, setKept] = useKept<number | null>(`split.${name}`, null);
  const share = kept ?? first;
  const whole = useRef<HTMLDivElement>(null);
  const move = (to: number) => setKept(Math.min(0.9, Math.max(0.1, to)));
  return (
    <div ref={whole} className={isStacked ? "ed-split ed-stacked" : "ed-split"}>
      <div className="ed-pane" hidden={only === "second"} style={{ flexGrow: share * 100 }}>
        {children[0]}
      </div>
      <div
        className="ed-divider"
        role="separator"
        tabIndex={0}
        hidden={Boolean(only)}
        aria-label="Resize the panes"
        aria-orientation={isStacked ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(share * 100)}
        onDoubleClick={() => setKept(null)}
        onKeyDown={(event) => {
          const step = STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          move(share + step * 0.02);
        }}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
          const box = whole.current?.getBoundingClientRect();
          if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
          move(isStacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width);
        }}
      />
      <div className="ed-pane" hidden={only === "first"} style={{ flexGrow: (1 - share) * 100 }}>
        {children[1]}
      </div>
    </div>
  );
}
