import assert from "node:assert/strict";
import { test } from "node:test";
import type { Output } from "../wire";
import { outputLines } from "./output-lines";

test("a line's parts are joined, unless another thread wrote between them", () => {
  const pieces = ["0a", "0b\n", "0c", "1d\n", "0\n"].map((piece, at_ns): Output => ({
    at_ns,
    thread: Number(piece[0]),
    stream: "stdout",
    text: piece.slice(1),
  }));
  assert.deepEqual(
    outputLines(pieces).map(({ at_ns, thread, text }) => `${at_ns} ${thread} ${text}`),
    ["1 0 ab\n", "2 0 c", "3 1 d\n", "4 0 \n"],
  );
});
