import { signal, type ReadonlySignal } from "@preact/signals";
import type { Api } from "../api/http";
import { problemOf } from "../api/reply";
import type { Key, Layout, Problem, Tile } from "../wire";

/** Where a timeline gets a run from: a server, or the file that it is part of. */
export interface TileSource {
  /** Null until it is known. It changes as the run grows. */
  readonly layout: ReadonlySignal<Layout | null>;
  /** Resolves with the lanes' strips: in the tile that is asked for or, where the source lacks it, the nearest that it has. */
  tiles(key: Key, lanes: readonly string[]): Promise<Tile[]>;
}

/** How long a failed request rests before it is made again. */
export const retryMs = 1000;

/** The tiles of a run on the server. */
export class HttpTiles implements TileSource {
  readonly layout = signal<Layout | null>(null);
  /** Why the last request failed, if it did. */
  readonly problem = signal<Problem>();
  private loading = false;
  private again = false;
  private closed = false;

  constructor(
    private readonly api: Api,
    private readonly runUrl: string,
  ) {}

  /** Asks how far the run has got, until it is told. Calls that come while it is asking merge into one more. */
  refresh(): void {
    if (this.closed || this.layout.peek()?.done) return;
    this.again = this.loading;
    if (this.loading) return;
    this.loading = true;
    void this.get<Layout>("layout")
      .then((layout) => (this.layout.value = layout))
      .catch(() => {
        this.again = true;
        return new Promise((resolve) => setTimeout(resolve, retryMs));
      })
      .finally(() => {
        this.loading = false;
        if (this.again) this.refresh();
      });
  }

  /** Stops asking for the layout. Tiles still come, for a picture that stays until the next run's is ready. */
  close(): void {
    this.closed = true;
  }

  async tiles({ level, index }: Key, lanes: readonly string[]): Promise<Tile[]> {
    return [await this.get<Tile>(`tiles/${level}/${index}?lanes=${lanes.join(",")}`)];
  }

  private async get<T>(path: string): Promise<T> {
    try {
      const body = await this.api.request<T>(`${this.runUrl}/${path}`);
      this.problem.value = undefined;
      return body;
    } catch (error) {
      this.problem.value = problemOf(error);
      throw error;
    }
  }
}
