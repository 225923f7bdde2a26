import type { Extent, Key, NewLayout, NewTile, Subscription } from "../wire";

/** The messages of docs/reference/api.md that a timeline draws, and word that they have stopped until the next layout. */
export type FeedMessage =
  | ({ type: "layout" } & NewLayout)
  | ({ type: "extent" } & Extent)
  | ({
      type: "tile";
      /** The tile that was asked for, if the feed has only a coarser one. */ insteadOf?: Key;
    } & NewTile)
  | { type: "lost" };

/**
 * All that a timeline knows of where its run comes from: a server, or the file that it is part of.
 * A feed sends a layout first. It then sends each strip of the latest subscription, and again as long as it grows.
 */
export interface Feed {
  listen(receive: (message: FeedMessage) => void): void;
  subscribe(subscription: Subscription): void;
}
