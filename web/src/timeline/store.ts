import { signal } from "@preact/signals";
import { throttle } from "../throttle";
import type { Key, Layout, Strip, Strips, Tile, Viewport } from "../wire";
import type { Range } from "./axis";
import type { Feed, FeedMessage } from "./feed";
import { keysOver, levelFor, levelMax, rangeOf, tileBins, tileLength } from "./grid";

/** Some lanes over a range, in bins of one level. */
export interface View {
  lanes: string[];
  range: Range;
  level: number;
}

/** A strip, and the part of its tile that it is to fill. */
export interface Piece extends Range {
  key: Key;
  strip: Strip;
}

interface Entry {
  /** The tile that the strip is of, which is not the one asked for if the feed lacks that. */
  key: Key;
  strip: Strip;
}

/** A strip is at most about 30 KB and usually 5, so memory stays flat however long the run is. */
const stripsMax = 2000;
/** The server's limit on the tiles × lanes of one subscription. */
const subscribedMax = 8192;
/** A fast zoom then sends half of the 200 messages a second that a socket may. */
const subscribePeriodMs = 10;

const nameOf = (key: Key, lane: string) => `${key.level}/${key.index}/${lane}`;

function isExact(strip: Strip): boolean {
  return !strip.dense && !strip.counts;
}

/** Holds what a feed has sent of one run, and stands in for what is on its way with what it has. */
export class Store {
  /** Null until it is known. It changes as the run grows. */
  readonly layout = signal<Layout | null>(null);
  /** Rises whenever there may be something new to draw. */
  readonly changes = signal(0);
  /** Whether the last whole picture of the run was too dense to show any turn. Undefined until there is one. */
  readonly tooDense = signal<boolean>();
  /** True while the feed cannot answer. */
  lost = false;
  private readonly entries = new Map<string, Entry>();
  /** How far the other end has got. After a restart, that is less than what is on show. */
  private latest: Layout | null = null;
  private wanted: readonly View[] = [];
  /** The strips that the last subscription asked for. They are sent once, so they must be kept. */
  private subscribed = new Set<string>();
  private readonly send = throttle(subscribePeriodMs, () => this.sendSubscription());

  constructor(private readonly feed: Feed) {
    feed.listen((message) => this.receive(message));
  }

  /** Makes sure that what the views lack is on its way, the first view's first. Returns true if they lack nothing. */
  subscribe(views: readonly View[]): boolean {
    const layout = this.layout.peek();
    if (!layout) return false;
    const lacking = views.flatMap((view) =>
      keysOf(view, layout).flatMap((key) =>
        view.lanes.filter((lane) => !this.has(layout, key, lane)).map((lane) => nameOf(key, lane)),
      ),
    );
    this.wanted = views;
    if (lacking.some((name) => !this.subscribed.has(name))) this.send();
    return lacking.length === 0;
  }

  /** Whether the lanes have something of this level over a range, even if the run has since grown. */
  covers(layout: Layout, lanes: readonly string[], range: Range, level: number): boolean {
    return keysOver(range, level, layout.end_ns).every((key) =>
      lanes.every((lane) => this.entries.has(nameOf(key, lane)) || this.has(layout, key, lane)),
    );
  }

  /** The best that there is of a lane over a range, in order. Coarse is true if the feed has no better. */
  pieces(layout: Layout, lane: string, range: Range, level: number): { pieces: Piece[]; coarse: boolean } {
    const pieces: Piece[] = [];
    let coarse = false;
    for (const key of keysOver(range, level, layout.end_ns)) {
      const own = this.piece(key, key, lane);
      const halves = own ? [] : [0, 1].flatMap((half) => this.half(key, half, lane) ?? []);
      // Halves that were cut while the run grew must not hide an ancestor in place of which nothing will come.
      const outdated = halves.some(({ strip }) => strip.growing) && this.has(layout, key, lane);
      const best = own ?? (halves.length === 2 && !outdated ? undefined : this.ancestor(layout, key, lane));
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

  /** Whether it has a strip that will not change. One that lists everything serves every finer level too. */
  private has(layout: Layout, key: Key, lane: string): boolean {
    const own = this.entries.get(nameOf(key, lane));
    if (own) return !own.strip.growing;
    const above = this.ancestor(layout, key, lane);
    return !!above && isExact(above.strip) && !above.strip.growing;
  }

  private sendSubscription(): void {
    const layout = this.layout.peek();
    // Tiles of a run that is being computed again would have less in them than those on show.
    if (!layout || layout !== this.latest) return;
    const views: Viewport[] = [];
    const held: Strips[] = [];
    let room = subscribedMax;
    this.subscribed = new Set();
    for (const view of this.wanted) {
      const keys = keysOf(view, layout);
      const [first, last] = [keys[0], keys.at(-1)];
      const lanes = view.lanes.slice(0, Math.floor(room / keys.length));
      if (!first || !last || lanes.length === 0 || view.level > levelMax) continue;
      room -= keys.length * lanes.length;
      const to = Math.min(rangeOf(last).end, Number.MAX_SAFE_INTEGER);
      views.push({ from_ns: rangeOf(first).start, to_ns: to, level: view.level, lanes });
      for (const key of keys) {
        const had: string[] = [];
        for (const lane of lanes) {
          if (this.has(layout, key, lane)) had.push(lane);
          else this.subscribed.add(nameOf(key, lane));
        }
        if (had.length > 0) held.push({ key, lanes: had });
      }
    }
    this.feed.subscribe({ views, held });
  }

  private receive(message: FeedMessage): void {
    switch (message.type) {
      case "layout":
        // It may come from a new connection, which knows of no subscription.
        this.subscribed = new Set();
        this.lost = false;
        this.advance(message.layout);
        break;
      case "extent":
        if (this.latest) this.advance({ ...this.latest, end_ns: message.end_ns });
        break;
      case "tile":
        this.keep(message.tile, message.insteadOf ?? message.tile.key);
        break;
      case "lost":
        this.lost = true;
        break;
    }
    this.changes.value = this.changes.peek() + 1;
  }

  private advance(next: Layout): void {
    const shown = this.layout.peek();
    this.latest = next;
    if (shown && !next.done && (shown.done || next.end_ns < shown.end_ns)) return;
    // A run that a limit cut short may end elsewhere when it is computed again.
    if (shown && (shown.done ? next.end_ns !== shown.end_ns : next.end_ns < shown.end_ns)) this.entries.clear();
    this.layout.value = next;
  }

  private keep(tile: Tile, key: Key): void {
    for (const strip of tile.lanes) this.entries.set(nameOf(key, strip.lane), { key: tile.key, strip });
    for (const name of this.entries.keys()) {
      if (this.entries.size <= stripsMax) break;
      if (!this.subscribed.has(name)) this.entries.delete(name);
    }
  }
}

/** The tiles of a view. Where it shows the end of a growing run, they include those that the run will reach next. */
function keysOf({ range, level }: View, { done, end_ns }: Layout): Key[] {
  if (done || range.end < end_ns) return keysOver(range, level, end_ns);
  return keysOver({ start: range.start, end: range.end + tileLength(level) }, level, Number.MAX_SAFE_INTEGER);
}
