import type { Key, Layout, Strip } from "../wire";
import type { Range } from "./axis";
import { keysOver, levelFor, rangeOf, tileBins } from "./grid";
import { retryMs, type TileSource } from "./source";

/** A strip, and the part of its tile that it is to fill. */
export interface Piece extends Range {
  key: Key;
  strip: Strip;
}

interface Entry {
  /** The tile that the strip is of, which is not the one asked for if the source lacks that. */
  key: Key;
  strip: Strip;
  /** The layout that it was fetched under, if a later one may change it. */
  until: Layout | null;
}

/** A strip is at most about 30 KB and usually 5, so memory stays flat however long the run is. */
const stripsMax = 2000;
/** Enough for a wide screen and its overview at once, since what is left over waits for a frame. */
const requestsMax = 8;
const lanesMax = 256;

const nameOf = (key: Key, lane: string) => `${key.level}/${key.index}/${lane}`;

function isExact(strip: Strip): boolean {
  return !strip.dense && !strip.counts;
}

function isFresh({ until }: Entry, layout: Layout): boolean {
  return until === null || until === layout;
}

/** Fetches the tiles of one source, and stands in for those on their way with what it has. */
export class Store {
  failing = false;
  private readonly entries = new Map<string, Entry>();
  private readonly asked = new Set<string>();
  private requests = 0;

  constructor(
    readonly source: TileSource,
    private readonly onChange: () => void,
  ) {}

  /** Asks for what the lanes lack over a range. Returns true if they lack nothing. */
  need(layout: Layout, lanes: readonly string[], range: Range, level: number): boolean {
    let ready = true;
    for (const key of keysOver(range, level, layout.end_ns)) {
      const missing = lanes.filter((lane) => !this.has(layout, key, lane));
      ready &&= missing.length === 0;
      this.fetch(layout, key, missing.filter((lane) => !this.asked.has(nameOf(key, lane))).slice(0, lanesMax));
    }
    return ready;
  }

  /** Whether the lanes have something of this level over a range, even if the run has since grown. */
  covers(layout: Layout, lanes: readonly string[], range: Range, level: number): boolean {
    return keysOver(range, level, layout.end_ns).every((key) =>
      lanes.every((lane) => this.entries.has(nameOf(key, lane)) || this.has(layout, key, lane)),
    );
  }

  /** The best that there is of a lane over a range, in order. Coarse is true if the source has no better. */
  pieces(layout: Layout, lane: string, range: Range, level: number): { pieces: Piece[]; coarse: boolean } {
    const pieces: Piece[] = [];
    let coarse = false;
    for (const key of keysOver(range, level, layout.end_ns)) {
      const own = this.piece(key, key, lane);
      const halves = own ? [] : [0, 1].flatMap((half) => this.half(key, half, lane) ?? []);
      const best = own ?? (halves.length === 2 ? undefined : this.ancestor(layout, key, lane));
      pieces.push(...(best ? [best] : halves));
      coarse ||= !!own && own.key.level > level && own.strip.dense;
    }
    return { pieces, coarse };
  }

  private half({ level, index }: Key, half: number, lane: string): (Entry & Range) | undefined {
    const key = { level: level - 1, index: index * 2 + half };
    return this.piece(key, key, lane);
  }

  private piece(key: Key, part: Key, lane: string): (Entry & Range) | undefined {
    const name = nameOf(key, lane);
    const entry = this.entries.get(name);
    if (!entry) return undefined;
    // A Map keeps the order of insertion, so the least recently drawn comes first.
    this.entries.delete(name);
    this.entries.set(name, entry);
    return { ...entry, ...rangeOf(part) };
  }

  private ancestor(layout: Layout, part: Key, lane: string): (Entry & Range) | undefined {
    const top = levelFor(layout.end_ns + 1, tileBins);
    for (let { level, index } = part; level < top;) {
      [level, index] = [level + 1, Math.floor(index / 2)];
      const piece = this.piece({ level, index }, part, lane);
      if (piece) return piece;
    }
    return undefined;
  }

  /** A strip that lists everything serves every finer level too. */
  private has(layout: Layout, key: Key, lane: string): boolean {
    const own = this.entries.get(nameOf(key, lane));
    if (own) return isFresh(own, layout);
    const above = this.ancestor(layout, key, lane);
    return !!above && isExact(above.strip) && isFresh(above, layout);
  }

  /** Nothing is queued: each answer brings a frame, which asks again for what is still wanted. */
  private fetch(layout: Layout, key: Key, lanes: string[]): void {
    if (lanes.length === 0 || this.requests >= requestsMax) return;
    this.requests++;
    for (const lane of lanes) this.asked.add(nameOf(key, lane));
    const release = () => {
      this.requests--;
      for (const lane of lanes) this.asked.delete(nameOf(key, lane));
      this.onChange();
    };
    this.source.tiles(key, lanes).then(
      (tiles) => {
        for (const tile of tiles) {
          for (const strip of tile.lanes) {
            this.entries.set(nameOf(key, strip.lane), { key: tile.key, strip, until: tile.complete ? null : layout });
          }
        }
        for (const name of this.entries.keys()) {
          if (this.entries.size <= stripsMax) break;
          this.entries.delete(name);
        }
        this.failing = false;
        release();
      },
      () => {
        this.failing = true;
        this.onChange();
        setTimeout(release, retryMs);
      },
    );
  }
}
