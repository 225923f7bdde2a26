import "./explore.css";
import { useEffect } from "preact/hooks";
import { describe } from "../api/reply";
import { MendRuling } from "../challenge/ruling";
import { count } from "../format";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { IconButton } from "../ui/icon";
import { Explorer } from "./explorer";
import { OutcomeTable } from "./table";

/** A program that is being typed is explored once it has stood still this long. */
const pauseMs = 400;

/** Every way in which the program can end. A `passive` one follows a presenter, and explores only when asked. */
export function ExplorePanel({ passive }: { passive: boolean }) {
  const session = useSession();
  const explorer = Explorer.of(session);
  const experiment = session.track.value.experiment.value;
  const challenge = session.challenge.value?.id;
  const current = !!experiment && explorer.covers(experiment, challenge);
  const start = () => experiment && explorer.start(experiment, challenge);
  useEffect(() => {
    if (current) return;
    explorer.abandon();
    if (passive) {
      explorer.forget();
      return;
    }
    const timer = setTimeout(start, explorer.columns.value.length > 0 ? pauseMs : 0);
    return () => clearTimeout(timer);
  }, [experiment, challenge, passive]);
  useEffect(() => () => explorer.abandon(), []);

  const [state, problem, ruling] = [explorer.state.value, explorer.problem.value, explorer.ruling.value];
  const busy = current ? state === "running" : !passive;
  const stale = !current || !!session.document.value?.problem.value;
  return (
    <section class="explore" aria-label={t.explore.title} aria-busy={busy} data-stale={stale}>
      <div class="explore-head">
        <h2 class="eyebrow">{challenge ? t.explore.checksMend : t.explore.title}</h2>
        <p class="muted" role="status">
          {current && <Extent explorer={explorer} />}
        </p>
        {(busy || state !== "done") && (
          <button type="button" class="button" onClick={busy ? () => explorer.stop() : start}>
            {busy ? t.explore.stop : state === "idle" ? t.explore.start : t.explore.again}
          </button>
        )}
        {!challenge && !passive && (
          <IconButton icon="close" label={t.ui.close} onClick={() => session.program.showPanel(undefined)} />
        )}
      </div>
      <div class="explore-body" tabIndex={0} role="group" aria-label={t.explore.outcomes}>
        <div role="status" class="explore-ruling">
          {!stale && problem && <p class="notice bad">{describe(problem)}</p>}
          {!stale && ruling && <MendRuling ruling={ruling} />}
        </div>
        {explorer.columns.value.length > 0 && <OutcomeTable columns={explorer.shown.value} running={busy} />}
        {state !== "running" && <Shortfalls explorer={explorer} />}
      </div>
    </section>
  );
}

/** How far the searches have got, all told. */
function Extent({ explorer }: { explorer: Explorer }) {
  const columns = explorer.shown.value;
  const state = explorer.state.value;
  const tried = count(columns.reduce((sum, { report }) => sum + (report?.schedules ?? 0), 0));
  if (state === "running") return <>{t.explore.running}</>;
  if (columns.length === 0) return null;
  if (columns.every(({ report }) => report?.complete)) return <>{t.explore.complete(tried)}</>;
  return <>{(state === "stopped" ? t.explore.stopped : t.explore.incomplete)(tried)}</>;
}

/** Says of each search that ended early how far it went, or what stopped it. */
function Shortfalls({ explorer }: { explorer: Explorer }) {
  return explorer.columns.value.map(({ experiment, report, problem, done }, index) => {
    const notes = [
      problem ? describe(problem) : done && report && !report.complete && localized(report.extent),
      report?.unlisted && t.explore.unlisted(count(report.unlisted)),
    ].filter(Boolean);
    return (
      notes.length > 0 && (
        <p key={index} class="muted">
          <b>{experiment.python}</b> {notes.join(" ")}
        </p>
      )
    );
  });
}
