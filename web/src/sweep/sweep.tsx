import "./sweep.css";
import { useEffect, useMemo } from "preact/hooks";
import { settingName } from "../compare/names";
import { compact, seconds } from "../format";
import { fromServer } from "../i18n/server";
import { Origin } from "../stage/origin";
import type { Sweep } from "../state/address";
import { useSession } from "../state/session";
import { revealLanes } from "../ui/reveal";
import { Select } from "../ui/select";
import { Table } from "../ui/table";
import type { Experiment, Figure, Point } from "../wire";
import { Chart } from "./chart";
import { SweepForm } from "./form";
import { t } from "./strings";
import { Sweeper } from "./sweeper";

/** Varies one or two settings of the chosen experiment, and plots a figure. */
export function SweepPanel({ experiment }: { experiment: Experiment }) {
  const session = useSession();
  const { sweep } = session.place.value;
  const sweeper = useMemo(() => new Sweeper(), []);
  useEffect(() => () => sweeper.close(), []);

  const grid = JSON.stringify([sweep?.axes, sweep?.seeds]);
  useEffect(() => {
    if (!sweep) return;
    // Opening one of its points changes the experiment, but not the sweep.
    const text = JSON.stringify(experiment);
    const opened = [...sweeper.points.value.values()].some((point) => JSON.stringify(point.experiment) === text);
    if (opened && grid === JSON.stringify([sweeper.sweep?.axes, sweeper.sweep?.seeds])) return;
    sweeper.start({ experiment, axes: sweep.axes, seeds: sweep.seeds });
  }, [experiment, grid]);

  return (
    <div class="stack">
      <SweepForm
        key={session.lesson.value?.id}
        experiment={experiment}
        protocol={session.track.value.meta.value?.interpreters[0]?.protocol}
        sweep={sweep}
        onSubmit={(axes, seeds) => {
          if (grid === JSON.stringify([axes, seeds])) sweeper.start({ experiment, axes, seeds });
          session.settle({ sweep: { axes, seeds, plot: sweep?.plot } });
        }}
      />
      {sweeper.problem.value && (
        <p class="notice bad" role="alert">
          {sweeper.problem.value}
        </p>
      )}
      {sweeper.notes.value.map((note) => (
        <p key={note} class="notice warn" role="status">
          {fromServer(note)}
        </p>
      ))}
      {!sweep && <p class="muted">{t.invitation}</p>}
      {sweep && (!sweeper.problem.value || sweeper.points.value.size > 0) && (
        <Results sweep={sweep} sweeper={sweeper} />
      )}
    </div>
  );
}

const keyOf = ({ metric, of }: Figure) => (of ? `${metric}:${of}` : metric);

/** The throughput of the first kind of thread that has any, if there are several kinds, since their sum would hide a victim. */
function likeliest(figures: Figure[]): Figure | undefined {
  const rates = figures.filter(({ metric, max }) => metric === "throughput" && max > 0);
  return rates.find(({ of }) => of) ?? rates[0] ?? figures[0];
}

function Results({ sweep, sweeper }: { sweep: Sweep; sweeper: Sweeper }) {
  const session = useSession();
  const points = sweeper.points.value;
  const [across, down] = sweep.axes;
  // In the order of the grid, so that what is plotted does not hang on which point finished first.
  const figures = [...points.values()].sort((a, b) => a.index - b.index).flatMap(({ figures }) => figures);
  const plots = new Map(figures.map((figure) => [keyOf(figure), figure]));
  const nameOf = ({ metric, of }: Figure) => (of ? `${of}: ${t[metric]}` : t[metric]);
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
  const cell = (point: Point | undefined) => {
    const figure = figureOf(point);
    if (!figure) return "–";
    return (
      <button type="button" class="button quiet sweep-point" title={t.open} onClick={() => open(point)}>
        {format(figure.min) !== format(figure.max) && (
          <span class="muted small">{`${format(figure.min)} – ${format(figure.max)}`}</span>
        )}
        {point?.partial && <span class="badge warn">{t.partial}</span>}
        {format(figure.mean)}
      </button>
    );
  };

  return (
    <>
      <div class="row">
        {plotted && (
          <Select
            label={t.plot}
            options={[...plots].map(([value, figure]) => ({ value, label: nameOf(figure) }))}
            value={keyOf(plotted)}
            onChange={(plot) => session.settle({ sweep: { ...sweep, plot } })}
          />
        )}
        <Origin track={session.track.value} />
        <span class="muted" role="status">
          {t.finished(points.size, labels.length * names.length)}
        </span>
        {sweeper.running.value && (
          <button type="button" class="button" onClick={() => sweeper.stop()}>
            {t.stop}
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
            }))}
            format={format}
            onPick={(line, label) => open(pointAt(line, label))}
          />
          <p class="muted small">{t.hint}</p>
          <Table
            label={t.points}
            head={[settingName(across.setting), ...names]}
            rows={labels.map((value, label) => [value, ...names.map((_, line) => cell(pointAt(line, label)))])}
          />
        </>
      )}
    </>
  );
}
