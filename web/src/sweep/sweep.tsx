import "./sweep.css";
import { useEffect } from "preact/hooks";
import { describe } from "../api/reply";
import { settingName } from "../tracks/names";
import { compact, seconds } from "../format";
import { localized, t } from "../i18n";
import { Origin } from "../tracks/origin";
import type { Sweep } from "../state/address";
import { useSession } from "../state/session";
import { revealLanes } from "../ui/reveal";
import { Select } from "../ui/select";
import { Table } from "../ui/table";
import type { Experiment, Figure, Point } from "../wire";
import { Chart } from "./chart";
import { SweepForm } from "./form";
import { caveats, PointButton } from "./point";
import { Sweeper } from "./sweeper";

/** Varies one or two settings of the chosen experiment, and plots a figure. */
export function SweepPanel({ experiment }: { experiment: Experiment }) {
  const session = useSession();
  const { sweep } = session.place.value;
  const sweeper = Sweeper.of(session);
  useEffect(() => {
    if (sweep && !sweeper.covers(experiment, sweep)) sweeper.start(experiment, sweep);
  }, [experiment, sweep]);

  return (
    <div class="stack">
      <SweepForm
        key={session.lesson.value?.id}
        experiment={experiment}
        protocol={session.track.value.meta.value?.interpreters[0]?.protocol}
        sweep={sweep}
        onSubmit={(axes, seeds) => {
          sweeper.start(experiment, { axes, seeds });
          session.settle({ sweep: { axes, seeds, plot: sweep?.plot } });
        }}
      />
      {sweeper.problem.value && (
        <p class="notice bad" role="alert">
          {describe(sweeper.problem.value)}
        </p>
      )}
      {sweeper.notes.value.map(localized).map((note) => (
        <p key={note} class="notice warn" role="status">
          {note}
        </p>
      ))}
      {!sweep && <p class="muted">{t.sweep.invitation}</p>}
      {sweep && (!sweeper.problem.value || sweeper.points.value.size > 0) && (
        <Results sweep={sweep} sweeper={sweeper} />
      )}
    </div>
  );
}

const keyOf = ({ metric, of }: Figure) => (of ? `${metric}:${of}` : metric);

/** The throughput of the first kind of thread that has any, if there are several kinds, since their sum would hide a victim. */
function likeliest(figures: Figure[]): Figure | undefined {
  const rates = figures.filter(({ metric, max = 0 }) => metric === "throughput" && max > 0);
  return rates.find(({ of }) => of) ?? rates[0] ?? figures[0];
}

function Results({ sweep, sweeper }: { sweep: Sweep; sweeper: Sweeper }) {
  const session = useSession();
  const points = sweeper.points.value;
  const [across, down] = sweeper.axes.value;
  // In the order of the grid, so that what is plotted does not hang on which point finished first.
  const figures = [...points.values()].sort((a, b) => a.index - b.index).flatMap(({ figures }) => figures);
  const plots = new Map(figures.map((figure) => [keyOf(figure), figure]));
  const nameOf = ({ metric, of }: Figure) => (of ? `${of}: ${t.sweep[metric]}` : t.sweep[metric]);
  const plotted = plots.get(sweep.plot ?? "") ?? likeliest(figures);
  const format = plotted?.metric.endsWith("_s") ? seconds : compact;
  const labels = across?.values ?? [];
  const names = down
    ? down.values.map((value) => `${settingName(down.setting)}: ${value}`)
    : [plotted ? nameOf(plotted) : ""];

  const pointAt = (line: number, label: number) => points.get(label * names.length + line);
  const figureOf = (point: Point | undefined) =>
    point?.figures.find((figure) => plotted && keyOf(figure) === keyOf(plotted));
  const open = (point: Point | undefined) => {
    if (point) void session.edit(point.experiment).then(() => revealLanes());
  };
  const caveatsOf = (point: Point | undefined) => {
    const figure = figureOf(point);
    return point && figure ? caveats(point, figure, sweep.seeds) : [];
  };
  const cell = (point: Point | undefined) => {
    const figure = figureOf(point);
    if (!figure) return "–";
    return <PointButton figure={figure} caveats={caveatsOf(point)} format={format} onOpen={() => open(point)} />;
  };
  const marked = [...points.values()].some((point) => caveatsOf(point).length > 0);

  return (
    <>
      <div class="row">
        {plotted && (
          <Select
            label={t.sweep.plot}
            options={[...plots].map(([value, figure]) => ({ value, label: nameOf(figure) }))}
            value={keyOf(plotted)}
            onChange={(plot) => session.settle({ sweep: { ...sweep, plot } })}
          />
        )}
        <Origin track={session.track.value} />
        <span class="muted" role="status">
          {across
            ? t.sweep.finished(points.size, labels.length * names.length)
            : sweeper.running.value && t.sweep.starting}
        </span>
        {sweeper.running.value && (
          <button type="button" class="button" onClick={() => sweeper.stop()}>
            {t.sweep.stop}
          </button>
        )}
      </div>
      {plotted && across && (
        <>
          <Chart
            title={nameOf(plotted)}
            axis={settingName(across.setting)}
            labels={labels}
            lines={names.map((name, line) => ({
              name,
              figures: labels.map((_, label) => figureOf(pointAt(line, label))),
              marked: labels.map((_, label) => caveatsOf(pointAt(line, label)).length > 0),
            }))}
            format={format}
            onPick={(line, label) => open(pointAt(line, label))}
          />
          <p class="muted small">
            {t.sweep.hint} {marked && t.sweep.markHint}
          </p>
          <Table
            label={t.sweep.points}
            head={[settingName(across.setting), ...names]}
            rows={labels.map((value, label) => [value, ...names.map((_, line) => cell(pointAt(line, label)))])}
          />
        </>
      )}
    </>
  );
}
