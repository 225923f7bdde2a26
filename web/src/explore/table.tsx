import { count } from "../format";
import { localized, t } from "../i18n";
import { sameProgram } from "../state/experiment";
import { useSession } from "../state/session";
import { revealLanes } from "../ui/reveal";
import type { Outcome } from "../wire";
import type { Column } from "./explorer";
import { fails, gistOf, listsAll, rowsOf, tellingLines } from "./rows";

const linesShown = 3;
const tones = { fails: "bad", varies: "warn", endless: "warn", safe: "good", open: "" };

/** A row for each outcome, and a column for each version. */
export function OutcomeTable({ columns, running }: { columns: Column[]; running: boolean }) {
  const rows = rowsOf(columns.map(({ report }) => report));
  const printed = rows.map(({ outcome }) => outputOf(outcome));
  const unseen = ({ cells }: (typeof rows)[number]) => cells.some((cell, index) => cell && columns[index]?.unseen);
  return (
    <table class="outcomes">
      <thead>
        <tr>
          <th scope="col">{t.explore.outcome}</th>
          {columns.map((column, index) => (
            <Heading key={index} column={column} running={running && !column.done} />
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.outcome.key} data-fails={fails(row.outcome)}>
            <th scope="row">
              <Description outcome={row.outcome} others={printed} />
            </th>
            {columns.map((column, index) => {
              const outcome = row.cells[index];
              // Another test has other outcomes, so its lacking this one says nothing.
              const applies = !!column.unseen === unseen(row) && column.report;
              return (
                <td key={index}>
                  {outcome ? (
                    <Opener column={column} outcome={outcome} />
                  ) : (
                    applies && (listsAll(column.report) ? t.explore.never : t.explore.notFound)
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Heading({ column, running }: { column: Column; running: boolean }) {
  const { experiment, report, unseen, spent, problem } = column;
  const gist = gistOf(report);
  const name = unseen ? t.explore.secondTest : experiment.python;
  return (
    <th scope="col" title={report && localized(report.extent)}>
      <b>{name}</b>
      {running && gist === "open" ? (
        <progress aria-label={t.explore.progressOf(name)} value={spent} />
      ) : (
        <span class={`badge ${tones[gist]}`}>{problem && !report ? t.gists.refused : t.gists[gist]}</span>
      )}
      <small>{(report?.complete ? t.explore.allTried : t.explore.tried)(count(report?.schedules ?? 0))}</small>
    </th>
  );
}

function outputOf({ stdout, stderr = "" }: Outcome): string {
  return stdout + stderr;
}

function Description({ outcome, others }: { outcome: Outcome; others: string[] }) {
  const { ending, exception } = outcome;
  const { lines, cut } = tellingLines(outputOf(outcome), others, linesShown);
  return (
    <>
      {ending !== "finished" && <b>{ending === "raised" ? exception : t.explore[ending]}</b>}
      {lines.length > 0 && (
        <samp title={outputOf(outcome)}>
          {cut && "… "}
          {lines.join(" ⏎ ")}
        </samp>
      )}
      {lines.length === 0 && ending === "finished" && <span class="muted">{t.explore.silent}</span>}
    </>
  );
}

/** A link to the outcome's schedule. A plain click shows it in place, so that the table stays. */
function Opener({ column: { experiment }, outcome }: { column: Column; outcome: Outcome }) {
  const session = useSession();
  const { schedule, link, switches, story, timeout } = outcome;
  const shown = session.track.value.experiment.value;
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void session.program.watch(experiment, schedule).then(() => revealLanes());
  };
  return (
    <a
      class="outcome-link"
      href={`#${link}`}
      title={localized(story)}
      aria-current={shown?.schedule === schedule && sameProgram(shown, experiment)}
      onClick={open}
    >
      {t.explore.switches(switches)}
      {timeout && <small>{t.explore.timeout}</small>}
    </a>
  );
}
