import { keysOver, type Feed, type FeedMessage } from "../timeline";
import type { Bundle, BundledRun, Key, Layout, LessonFile, Subscription, Tile } from "../wire";

/** Reads the runs that an HTML export holds, as gzipped JSON in base64. */
export async function unpack(base64: string): Promise<Bundle | LessonFile> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(json).json()) as Bundle | LessonFile;
}

/** Answers a timeline from an HTML export. Where that lacks a tile, the nearest coarser one stands in. */
export class BundleFeed implements Feed {
  private receive: ((message: FeedMessage) => void) | undefined;
  private readonly layout: Layout;
  private readonly strips = new Map<string, Tile>();
  private readonly top: number;

  constructor({ layout, tiles }: Pick<BundledRun, "layout" | "tiles">) {
    this.layout = layout;
    this.top = tiles.reduce((top, { key }) => Math.max(top, key.level), 0);
    for (const { key, lanes } of tiles) {
      for (const strip of lanes)
        this.strips.set(`${key.level}/${key.index}/${strip.lane}`, { key, complete: true, lanes: [strip] });
    }
  }

  listen(receive: (message: FeedMessage) => void): void {
    this.receive = receive;
    this.post({ type: "layout", layout: this.layout });
  }

  /** What is held is sent all the same, since here that costs nothing. */
  subscribe({ views = [] }: Subscription): void {
    for (const { from_ns, to_ns, level, lanes } of views) {
      for (const key of keysOver({ start: from_ns, end: to_ns }, level, this.layout.end_ns)) {
        for (const tile of lanes.flatMap((lane) => this.nearest(key, lane) ?? []))
          this.post({ type: "tile", tile, insteadOf: key });
      }
    }
  }

  private post(message: FeedMessage): void {
    queueMicrotask(() => this.receive?.(message));
  }

  private nearest({ level, index }: Key, lane: string): Tile | undefined {
    if (level >= this.top) return this.strips.get(`${this.top}/0/${lane}`);
    return (
      this.strips.get(`${level}/${index}/${lane}`) ??
      this.nearest({ level: level + 1, index: Math.floor(index / 2) }, lane)
    );
  }
}
