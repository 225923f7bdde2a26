// What the page and the engine's worker say to each other. Each request or socket has an id.
import type { Body } from "../api/transport";

export type ToWorker =
  | { type: "start"; build: string; engine: string; decoder: string }
  | { type: "ask"; id: number; url: string; body?: Body }
  | { type: "talk"; id: number; url: string }
  | { type: "send"; id: number; text: string }
  | { type: "stop"; id: number };

export type FromWorker =
  | { type: "ready" }
  | { type: "failed" }
  | { type: "answer"; id: number; status: number; mediaType: string; pieces: Uint8Array<ArrayBuffer>[] }
  | { type: "message"; id: number; text: string }
  | { type: "end"; id: number };
