import { signal, type ReadonlySignal } from "@preact/signals";
import type { Key, Layout, Tile } from "../wire";

/** Where a timeline gets a run from: a server, or the file that it is part of. */
export interface TileSource {
  /** Null until it is known. It changes as the run grows. */
  readonly layout: ReadonlySignal<Layout | null>;
  /** Resolves with the lanes' strips: in the tile that is asked for or, where the source lacks it, the nearest that it has. */
  tiles(key: Key, lanes: readonly string[]): Promise<Tile[]>;
}

/** The tiles of a run on the server. */
export class HttpTiles implements TileSource {
  readonly layout = signal<Layout | null>(null);
  /** Why the last request failed, or null if it did not. */
  readonly error = signal<Error | null>(null);
  private loading = false;
  private again = false;

  constructor(private readonly runUrl: string) {}

  /** Asks how far the run has got. Calls that come while it is asking merge into one more. */
  refresh(): void {
    if (this.layout.peek()?.done) return;
    this.again = this.loading;
    if (this.loading) return;
    this.loading = true;
    void this.get<Layout>("layout")
      .then((layout) => (this.layout.value = layout))
      .catch(() => undefined) // It is in this.error.
      .finally(() => {
        this.loading = false;
        if (this.again) this.refresh();
      });
  }

  async tiles({ level, index }: Key, lanes: readonly string[]): Promise<Tile[]> {
    return [await this.get<Tile>(`tiles/${level}/${index}?lanes=${lanes.join(",")}`)];
  }

  private async get<T>(path: string): Promise<T> {
    try {
      const response = await fetch(`${this.runUrl}/${path}`);
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
      const body = (await response.json()) as T;
      this.error.value = null;
      return body;
    } catch (error) {
      this.error.value = error instanceof Error ? error : new Error(String(error));
      throw error;
    }
  }
}
