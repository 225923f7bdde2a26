import type { Connection, ConnectionEvents } from "../api/transport";
import type { Message, Opening, Request, Subscription } from "../wire";
import type { Engine, Listener } from "./engine";
import type { PreparedAnswers } from "./prepared";

/** A socket to the engine. Until that has arrived, a prepared opening answers in its place. */
export class EngineConnection implements Connection {
  /** Settles once the engine has the run that an opening has shown, so that requests about it can be answered. */
  handedOver = Promise.resolve();
  private endHandOver: (() => void) | undefined;
  private open = false;
  private closed = false;
  private id: number | undefined;
  private tag: string | undefined;
  private standIn: { opening: Opening; request: string } | undefined;

  constructor(
    private readonly path: string,
    private readonly events: ConnectionEvents,
    private readonly engine: Engine,
    private readonly prepared: PreparedAnswers,
    /** Holds it while it is open. */
    private readonly all: Set<EngineConnection>,
  ) {
    all.add(this);
    queueMicrotask(() => {
      this.open = !this.closed;
      if (this.open) events.opened();
    });
  }

  isOpen(): boolean {
    return this.open;
  }

  send(text: string): void {
    const request = JSON.parse(text) as Request;
    if (Object.keys(request).every((key) => key === "subscribe" || key === "credit")) {
      if (this.id !== undefined && !this.standIn) this.engine.send(this.id, text);
      else if (this.standIn && request.subscribe) this.replay(tilesFor(this.standIn.opening, request.subscribe));
      return;
    }
    this.tag = request.tag;
    const opening = this.engine.state === "ready" ? undefined : this.prepared.openingFor(request);
    this.standIn = opening && { opening, request: text };
    if (!opening) {
      this.forward(text);
      return;
    }
    this.replay(opening.messages.filter(({ type }) => type !== "tile"));
    this.engine.start();
  }

  close(): void {
    [this.open, this.closed] = [false, true];
    this.all.delete(this);
    this.endHandOver?.();
    if (this.id !== undefined) this.engine.stop(this.id);
  }

  /** Gives the engine, which must be ready, the request that an opening answered. The page takes its messages as repeats. */
  handOver(): void {
    if (!this.standIn) return;
    this.handedOver = new Promise((resolve) => (this.endHandOver = resolve));
    this.forward(this.standIn.request);
    this.standIn = undefined;
  }

  private forward(text: string): void {
    this.id ??= this.engine.talk(this.path, this.receive);
    this.engine.send(this.id, text);
  }

  private readonly receive: Listener = (event) => {
    this.endHandOver?.();
    if (event.type === "message") {
      this.events.received(event.text);
      return;
    }
    // The next request opens another. To repeat this one might only crash the engine again.
    this.id = undefined;
    if (event.type === "problem" && !this.standIn) this.replay([{ ...event.problem, type: "error", seq: 0 }]);
  };

  private replay(messages: Message[]): void {
    const { tag } = this;
    queueMicrotask(() => {
      for (const message of messages) if (this.open) this.events.received(JSON.stringify({ ...message, tag }));
    });
  }
}

function tilesFor({ messages }: Opening, { views = [] }: Subscription): Message[] {
  return messages.filter(
    (message) => message.type === "tile" && views.some(({ level }) => level === message.tile.key.level),
  );
}
