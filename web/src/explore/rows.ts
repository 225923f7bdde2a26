import type { Outcome, Report } from "../wire";

/** One way to end, and how each search came to it, if it did. */
export interface Row {
  outcome: Outcome;
  cells: (Outcome | undefined)[];
}

export function fails({ ending }: Outcome): boolean {
  return ending === "raised" || ending === "deadlock";
}

/** Sets the searches' outcomes side by side: failures first, and then those that the fewest versions have. */
export function rowsOf(reports: readonly (Report | undefined)[]): Row[] {
  const distinct = new Map(reports.flatMap((report) => report?.outcomes ?? []).map((one) => [one.key, one]));
  const found = ({ cells }: Row) => cells.filter(Boolean).length;
  return [...distinct.values()]
    .map((outcome) => ({
      outcome,
      cells: reports.map((report) => report?.outcomes.find(({ key }) => key === outcome.key)),
    }))
    .sort((a, b) => Number(fails(b.outcome)) - Number(fails(a.outcome)) || found(a) - found(b));
}

/** True if an outcome that the report lacks cannot happen. */
export function listsAll(report: Report | undefined): boolean {
  return !!report?.complete && !report.unlisted;
}

/** What a report says in a word. Only a complete search can call a program safe. */
export function gistOf(report: Report | undefined): "fails" | "varies" | "endless" | "safe" | "open" {
  const outcomes = report?.outcomes ?? [];
  if (outcomes.some(fails)) return "fails";
  if (outcomes.filter(({ ending }) => ending === "finished").length > 1) return "varies";
  if (outcomes.some(({ ending }) => ending === "limit")) return "endless";
  return listsAll(report) ? "safe" : "open";
}

/** The lines of an output that some other output lacks, or else its last lines. */
export function tellingLines(text: string, others: readonly string[], most: number): { lines: string[]; cut: boolean } {
  const linesOf = (output: string) => (output ? output.trimEnd().split("\n") : []);
  const [all, rivals] = [linesOf(text), others.map(linesOf)];
  if (all.length <= most) return { lines: all, cut: false };
  const own = all.filter((line, index) => rivals.some((rival) => rival[index] !== line));
  return { lines: (own.length > 0 ? own : all).slice(-most), cut: true };
}
