import { useLayoutEffect, useRef, type ReactNode } from "react";

interface Props {
  className: string;
  label: string;
  /** Its corner in the window. It is moved as far as it must be to stay in sight. */
  at?: { x: number; y: number };
  close: () => void;
  children: ReactNode;
}

/** Escape or a click outside closes it, and the focus goes back to where it was. */
export function Modal({ className, label, at, close, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    dialog.showModal();
    if (at) {
      dialog.style.left = `${Math.max(4, Math.min(at.x, innerWidth - dialog.offsetWidth - 4))}px`;
      dialog.style.top = `${Math.max(4, Math.min(at.y, innerHeight - dialog.offsetHeight - 4))}px`;
    }
    return () => dialog.close();
  }, [at]);
  return (
    <dialog
      ref={ref}
      className={`graph-modal ${className}`}
      aria-label={label}
      onCancel={close}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={(event) => {
        if (event.target !== ref.current) return;
        event.preventDefault();
        close();
      }}
    >
      <div>{children}</div>
    </dialog>
  );
}
