import { throttle } from "../throttle";
import type { Feed, FeedMessage } from "../timeline";
import type { Request, Subscription } from "../wire";

/**
 * How many tile messages may be on their way: one wide screen and its overview. Without a limit they
 * would pile up in the network's buffers before a slow page, where the server can no longer skip them.
 */
const credit = 12;
const creditBatch = 4;
/** With the subscriptions, this stays within the 200 messages a second that a socket may send. */
const creditPeriodMs = 16;

/** Feeds a timeline from the socket that follows its run. */
export class SocketFeed implements Feed {
  /** What the request for the run must carry. */
  static readonly opening: Request = { subscribe: {}, credit };

  private listener: ((message: FeedMessage) => void) | undefined;
  /** False from a request until its layout, as the socket may then be following another run. */
  private following = false;
  private owed = 0;
  private readonly repay = throttle(creditPeriodMs, () => {
    if (this.following && this.owed > 0) this.send({ credit: this.owed });
    this.owed = 0;
  });

  constructor(private readonly send: (request: Request) => void) {}

  listen(receive: (message: FeedMessage) => void): void {
    this.listener = receive;
  }

  subscribe(subscription: Subscription): void {
    if (this.following) this.send({ subscribe: subscription });
  }

  receive(message: FeedMessage): void {
    this.following ||= message.type === "layout";
    if (message.type === "tile") this.owed++;
    if (this.owed >= creditBatch) this.repay();
    this.listener?.(message);
  }

  /** Says that the socket is about to be given a new request. */
  suspend(): void {
    this.following = false;
    this.owed = 0;
  }

  /** Says that the connection has failed. */
  lose(): void {
    this.suspend();
    this.listener?.({ type: "lost" });
  }
}
