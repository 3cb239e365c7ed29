import { useCallback } from "react";

/** Holds an element that React does not draw. */
export function Slot({ element, className }: { element: HTMLElement; className?: string }) {
  const hold = useCallback((holder: HTMLElement | null) => holder?.append(element), [element]);
  return <div className={className} ref={hold} />;
}
