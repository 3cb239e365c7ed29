/** The page's data lies in it as named pieces of JSON, compressed and in base 64. */

const find = (name: string) => document.getElementById(`data-${name}`);

export const hasPiece = (name: string): boolean => find(name) !== null;

export async function unpack<Content>(name: string): Promise<Content> {
  const text = find(name)?.textContent;
  if (!text) throw new Error(`it lacks its part "${name}", so it may be cut off`);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).json()) as Content;
}

/** Unpacks pieces when they are first asked for, and keeps the latest few. */
export class Shelf<Value> {
  private readonly kept = new Map<string, Value | undefined>();
  private static readonly ROOM = 8;

  constructor(
    private readonly load: (name: string) => Promise<Value>,
    private readonly arrived: () => void,
  ) {}

  /** The piece, or nothing until `arrived` has been called. */
  get(name: string): Value | undefined {
    if (!this.kept.has(name)) {
      const [oldest] = this.kept.keys();
      if (oldest && this.kept.size >= Shelf.ROOM) this.kept.delete(oldest);
      this.kept.set(name, undefined);
      void this.load(name).then((value) => {
        if (this.kept.has(name)) this.kept.set(name, value);
        this.arrived();
      });
    }
    return this.kept.get(name);
  }
}
