import { useMember } from "../shell/hooks";

export function TextPanel({ path }: { path: string }) {
  return <pre className="ed-scroll">{useMember("texts").get(path)}</pre>;
}
