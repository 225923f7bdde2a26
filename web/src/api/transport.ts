/** A request that has one is a POST. */
export type Body = string | Blob | ArrayBuffer;

export interface Question {
  headers?: HeadersInit;
  body?: Body;
  signal?: AbortSignal;
}

/** What happens to a connection. Nothing does once it has been closed. */
export interface ConnectionEvents {
  opened(): void;
  received(text: string): void;
  dropped(): void;
}

export interface Connection {
  isOpen(): boolean;
  send(text: string): void;
  close(): void;
}

/** How the page reaches gilscope's handlers. Addresses are relative to the page. */
export interface Transport {
  fetch(url: string, question: Question): Promise<Response>;
  connect(path: string, events: ConnectionEvents): Connection;
  /** Tells whether the handlers are still on their way to this browser, now and at each change. */
  watchLoading?(listener: (loading: boolean) => void): void;
}

declare global {
  /** The static site sets it before the page's own script runs. */
  var gilscopeTransport: Transport | undefined;
}

const network: Transport = {
  fetch: (url, question) => fetch(url, { method: question.body === undefined ? "GET" : "POST", ...question }),
  connect(path, events) {
    const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => events.opened();
    socket.onmessage = ({ data }: MessageEvent<string>) => events.received(data);
    socket.onclose = () => events.dropped();
    return {
      isOpen: () => socket.readyState === WebSocket.OPEN,
      send: (text) => socket.send(text),
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};

export const transport = globalThis.gilscopeTransport ?? network;
