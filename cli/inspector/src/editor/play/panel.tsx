import type { PanelProps } from "../workspace";

export function PlayPanel({ isShown }: PanelProps & { isShown: boolean }) {
  return <div hidden={!isShown} />;
}
