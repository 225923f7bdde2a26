import { signal } from "@preact/signals";
import { transport, type Connection } from "./transport";

const firstWaitMs = 200;
const longestWaitMs = 3000;

interface Peer<Sent, Received> {
  /** What to say first on each connection: all that a server that has just restarted must know. */
  greeting: () => Sent | undefined;
  receive: (message: Received) => void;
}

/** A socket that speaks JSON, and connects again whenever it is dropped. */
export class Socket<Sent, Received> {
  /** True from a failure until the next connection. */
  readonly lost = signal(false);
  private socket: Connection;
  private waitMs = firstWaitMs;
  private retry: number | undefined;

  constructor(
    private readonly path: string,
    private readonly peer: Peer<Sent, Received>,
  ) {
    this.socket = this.connect();
  }

  /** Drops the message if there is no connection: the next greeting makes up for it. */
  send(message: Sent | undefined): void {
    if (message && this.socket.isOpen()) this.socket.send(JSON.stringify(message));
  }

  /** Gives up a connection that looks open but has stopped answering. */
  reconnect(): void {
    if (!this.socket.isOpen()) return;
    this.close();
    this.lost.value = true;
    this.socket = this.connect();
  }

  close(): void {
    clearTimeout(this.retry);
    this.socket.close();
  }

  private connect(): Connection {
    return transport.connect(this.path, {
      opened: () => {
        this.send(this.peer.greeting());
        this.lost.value = false;
      },
      received: (text) => {
        this.waitMs = firstWaitMs;
        this.peer.receive(JSON.parse(text) as Received);
      },
      dropped: () => {
        this.lost.value = true;
        // The random part keeps a whole class from coming back in the same instant.
        this.retry = window.setTimeout(() => (this.socket = this.connect()), this.waitMs * (0.5 + Math.random() / 2));
        this.waitMs = Math.min(this.waitMs * 2, longestWaitMs);
      },
    });
  }
}
