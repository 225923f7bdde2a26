// Runs server/wasm away from the page's thread. "make site" puts Go's wasm_exec.js ahead of this script.
import startDecoder, { decompress } from "brotli-dec-wasm/web";
import type { Body } from "../api/transport";
import { download, downloadPacked } from "./download";
import type { FromWorker, ToWorker } from "./protocol";

/** This end of a request or a socket. Go calls end last of all. */
interface Client {
  url: string;
  /** Takes a piece of an answer, or a whole message. */
  write(piece: Uint8Array<ArrayBuffer>): void;
  end(): void;
}

interface Asker extends Client {
  /** Of the request's body, if it has one. */
  length?: number;
  /** Returns no more than so many bytes of it: none at its end, and nothing if it cannot be read. */
  read?(most: number): Uint8Array | undefined;
  answer(status: number, mediaType: string): void;
}

interface Call {
  send?(text: string): void;
  stop(): void;
}

declare const gilscope: { ask(client: Asker): Call; talk(client: Client): Call };
declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** A file is read in pieces of this size, so that a large trace is never in memory whole. */
const pieceBytes = 4 << 20;
const calls = new Map<number, Call>();
const decoder = new TextDecoder();

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function start({ build, ...files }: Extract<ToWorker, { type: "start" }>): Promise<void> {
  const [packed] = await Promise.all([
    download(files.engine).then((response) => response.arrayBuffer()),
    startDecoder({ module_or_path: downloadPacked(files.decoder).then((response) => response.arrayBuffer()) }),
  ]);
  const go = new Go();
  go.argv = ["gilscope", build];
  const { instance } = await WebAssembly.instantiate(
    decompress(new Uint8Array(packed)) as Uint8Array<ArrayBuffer>,
    go.importObject,
  );
  const running = go.run(instance);
  post({ type: "ready" });
  await running;
}

function readerOf(body: Body): Pick<Asker, "length" | "read"> {
  const isFile = body instanceof Blob;
  let unread = isFile ? body : undefined;
  let piece = typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(isFile ? [] : body);
  return {
    length: unread?.size ?? piece.length,
    read(most) {
      if (piece.length === 0 && unread?.size) {
        try {
          piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(unread.slice(0, pieceBytes)));
        } catch {
          return undefined; // The file has changed or gone.
        }
        unread = unread.slice(pieceBytes);
      }
      const taken = piece.subarray(0, most);
      piece = piece.subarray(most);
      return taken;
    },
  };
}

function end(id: number): void {
  calls.delete(id);
  post({ type: "end", id });
}

function ask({ id, url, body }: Extract<ToWorker, { type: "ask" }>): Call {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  return gilscope.ask({
    url,
    ...(body !== undefined && readerOf(body)),
    write: (piece) => pieces.push(piece),
    answer: (status, mediaType) =>
      post(
        { type: "answer", id, status, mediaType, pieces },
        pieces.map(({ buffer }) => buffer),
      ),
    end: () => end(id),
  });
}

function talk({ id, url }: Extract<ToWorker, { type: "talk" }>): Call {
  const write = (message: Uint8Array) => post({ type: "message", id, text: decoder.decode(message) });
  return gilscope.talk({ url, write, end: () => end(id) });
}

/** Go may have done all the work before it returns, and its functions must not be called after that. */
function keep(id: number, begin: () => Call): void {
  calls.set(id, { stop: () => undefined });
  const call = begin();
  if (calls.has(id)) calls.set(id, call);
}

onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  const fail = () => post({ type: "failed" });
  switch (message.type) {
    case "start":
      start(message).then(fail, (error: unknown) => {
        console.error(error);
        fail();
      });
      return;
    case "ask":
      keep(message.id, () => ask(message));
      return;
    case "talk":
      keep(message.id, () => talk(message));
      return;
    case "send":
      calls.get(message.id)?.send?.(message.text);
      return;
    case "stop":
      calls.get(message.id)?.stop();
  }
};
