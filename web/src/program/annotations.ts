// What a run says of single lines of its program.
import { t } from "../i18n";
import type { Finding, FindingLine, Meta, Output } from "../wire";

export interface Annotation {
  line: number;
  kind: "error" | "finding" | "conflict" | "assumed";
  text: string;
}

/** The line of each thread's last traceback that names its exception: the first after the frames, which are indented. */
export function exceptionsOf(output: readonly Output[] = []): Output[] {
  const reports = new Map<number, Output>();
  const inFrames = new Set<number>();
  for (const piece of output.filter(({ traceback }) => traceback)) {
    if (piece.text.startsWith(" ")) inFrames.add(piece.thread);
    if (inFrames.has(piece.thread) && /^( {2}\| )?[\w.]+(: |$)/m.test(piece.text)) {
      reports.set(piece.thread, { ...piece, text: piece.text.replace(/^ {2}\| /, "") });
      inFrames.delete(piece.thread);
    }
  }
  return [...reports.values()];
}

/** What a thread does on a finding's line, such as "reads n". */
export function roleText({ role, name }: FindingLine): string {
  return t.lineRoles[role](name);
}

/** No line says the same twice, however many threads it is true of. */
export function annotationsOf(meta: Meta | undefined, findings: readonly Finding[]): Annotation[] {
  const all: Annotation[] = [
    ...exceptionsOf(meta?.console?.output).map(({ line = 0, text }): Annotation => ({
      line,
      kind: "error",
      text: text.replace(/:[^]*/, "").trim(),
    })),
    ...findings
      .flatMap(({ lines = [] }) => lines)
      .filter(({ role }) => role === "write" || role === "waits")
      .map(({ line, role }): Annotation => ({
        line,
        kind: "finding",
        text: role === "write" ? t.program.lost : t.program.deadlock,
      })),
    ...(meta?.console?.conflicts ?? [])
      // The exception has its own label.
      .filter(({ kind }) => kind !== "raise")
      .map(({ line, kind, name }): Annotation => ({ line, kind: "conflict", text: t.conflicts[kind](name) })),
    ...(meta?.stand_ins ?? []).flatMap(({ lines }) =>
      lines.map((line): Annotation => ({ line, kind: "assumed", text: t.program.assumed })),
    ),
  ];
  return [...new Map(all.filter(({ line }) => line > 0).map((one) => [`${one.line} ${one.text}`, one])).values()];
}
