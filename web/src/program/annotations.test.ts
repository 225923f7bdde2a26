import assert from "node:assert/strict";
import { test } from "node:test";
import type { Output } from "../wire";
import { exceptionsOf } from "./annotations";

function named(report: string): string[] {
  const output = report
    .split(/(?<=\n)/)
    .map((text): Output => ({ at_ns: 0, thread: 0, stream: "stderr", text, traceback: true }));
  return exceptionsOf(output).map(({ text }) => text.trimEnd());
}

test("a traceback is named by the exception that ended its thread", () => {
  const frames = 'Traceback (most recent call last):\n  File "program.py", line 1, in <module>\n    x: int = f()\n';
  assert.deepEqual(named(`${frames}KeyboardInterrupt\n`), ["KeyboardInterrupt"]);
  assert.deepEqual(named(`${frames}ValueError: two\nlines\n`), ["ValueError: two"]);
  assert.deepEqual(named(`${frames}KeyError: 1\n\nDuring handling of the above:\n\n${frames}queue.Empty\n`), [
    "queue.Empty",
  ]);
  assert.deepEqual(named("  + Exception Group Traceback:\n  | ExceptionGroup: a\n    | ValueError: b\n"), [
    "ExceptionGroup: a",
  ]);
});
