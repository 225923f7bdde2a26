import type { Output } from "../wire";

/** Joins the parts of a line that one thread wrote with nothing between them. The line counts from its last part. */
export function outputLines(output: readonly Output[]): Output[] {
  const lines: Output[] = [];
  for (const piece of output) {
    const last = lines.at(-1);
    const goesOn = last?.thread === piece.thread && last.stream === piece.stream && !last.text.endsWith("\n");
    if (goesOn) lines[lines.length - 1] = { ...piece, text: last.text + piece.text };
    else lines.push(piece);
  }
  return lines;
}
