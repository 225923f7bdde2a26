import "./compare.css";
import type { ComponentChildren } from "preact";
import { pythonOptions } from "../controls/controls";
import { compact, percent, times } from "../format";
import { localized } from "../i18n";
import { Origin } from "../stage/origin";
import { maxSubjects } from "../state/address";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { outcomes, rates, runFigures, waits, type Figure } from "../summary/figures";
import { Icon } from "../ui/icon";
import { Table } from "../ui/table";
import type { Experiment } from "../wire";
import { differences } from "./differences";
import { settingName, trackLetter } from "./names";
import { t } from "./strings";

/** What differs between the tracks and by how much, and ways to add one. */
export function Compare() {
  const session = useSession();
  const experiment = session.main.experiment.value;
  const tracks = session.tracks.value;
  return (
    <div class="stack">
      {tracks.length > 1 ? (
        <Comparison tracks={tracks} />
      ) : (
        <p class="muted">{experiment ? t.invitation : t.needsExperiment}</p>
      )}
      {experiment && tracks.length < maxSubjects && <Offers experiment={experiment} />}
    </div>
  );
}

function Offers({ experiment }: { experiment: Experiment }) {
  const session = useSession();
  const shown = session.tracks.value.map((track) => JSON.stringify(track.experiment.value));
  const offers = (label: string, list: [string, Experiment][]) => {
    const fresh = list.filter(([, offer]) => !shown.includes(JSON.stringify(offer)));
    return <Choices label={label} choices={fresh.map(([name, offer]) => [name, () => void session.compare(offer)])} />;
  };
  const { cores, threads } = experiment;
  const protocol = session.main.meta.value?.interpreters[0]?.protocol;
  const edits: [string, Partial<Experiment>][] = [
    ...pythonOptions()
      .slice(0, 4)
      .map(({ value, label }): [string, Partial<Experiment>] => [label, { python: value }]),
    [t.cores(1), { cores: 1 }],
    [t.cores(cores * 2), { cores: cores * 2 }],
  ];
  if (protocol === "tick") edits.push([t.interval("1000"), { check_interval: 1000 }]);
  if (protocol === "timed") edits.push([t.interval("1 ms"), { switch_interval: "1ms" }]);
  if (!threads.some(({ process }) => process)) {
    edits.push([t.processes, { threads: threads.map((thread) => ({ ...thread, process: true })) }]);
  }
  const real = session.realEngines.value.filter(({ unavailable }) => !unavailable);
  return (
    <div class="compare-offers">
      {offers(
        t.fromLesson,
        session.lesson.value?.variants.map(({ label, experiment }) => [localized(label), experiment]) ?? [],
      )}
      {offers(
        t.oneChange,
        edits.map(([name, edit]) => [name, { ...experiment, ...edit }]),
      )}
      <Choices label={t.anyChange} choices={[[t.copyToEdit, () => void session.compare(experiment)]]} />
      <Choices
        label={t.reality}
        choices={real.map(({ name }) => [name === "host" ? t.hostRun : t.realRun(""), () => session.measure(name)])}
      />
    </div>
  );
}

function Choices({ label, choices }: { label: string; choices: [string, () => void][] }) {
  if (choices.length === 0) return null;
  return (
    <>
      <span class="label">{label}</span>
      <div class="row" role="group" aria-label={label}>
        {choices.map(([name, onClick]) => (
          <button key={name} type="button" class="button" onClick={onClick}>
            <Icon name="plus" />
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

function figuresOf(track: Track): Map<string, Figure> {
  const summary = track.result.value;
  const figures = summary ? [...runFigures(summary), ...outcomes(summary), ...rates(summary), ...waits(summary)] : [];
  return new Map(figures.map((figure) => [figure.key, figure]));
}

function Comparison({ tracks }: { tracks: Track[] }) {
  const experiments = tracks.flatMap((track) => track.experiment.value ?? []);
  // Only a real run of the first run's experiment shows the model's error.
  const checks = (track: Track) => !!tracks[0]?.experiment.value && !track.experiment.value;
  // Every run but the first has room beside its figure for how it differs, and its other cells line up with the figure.
  const row = (name: string, cell: (track: Track, index: number) => [ComponentChildren, string?]) => [
    name,
    ...tracks.map((track, index) => {
      const [value, change] = cell(track, index);
      return (
        <>
          {value ?? "–"}
          {index > 0 && <span class={checks(track) ? "compare-change wide" : "compare-change"}>{change}</span>}
        </>
      );
    }),
  ];
  const head = row(t.table, (track, index) => [
    <span key={track} class="compare-head">
      <b class="track-letter">{trackLetter(index)}</b>
      <Origin track={track} />
    </span>,
  ]);
  const settings = differences(experiments).map(({ path, values }) =>
    row(settingName(path), ({ experiment }) => {
      const value = experiment.value && values[experiments.indexOf(experiment.value)];
      return [value && <b key={path}>{value}</b>];
    }),
  );
  const columns = tracks.map(figuresOf);
  const labels = new Map(columns.flatMap((column) => [...column.values()].map(({ key, label }) => [key, label])));
  const figures = [...labels].map(([key, label]) =>
    row(label, (track, index) => {
      const [first, own] = [columns[0]?.get(key), columns[index]?.get(key)];
      if (first?.value === undefined || own?.value === undefined) return [own?.text];
      return [own.text, (checks(track) ? error : ratio)(first.value, own.value)];
    }),
  );
  return (
    <>
      <Table label={t.table} head={head} rows={[...settings, ...figures]} />
      <p class="muted small">{tracks.some(checks) ? t.errorMeans : t.ratioMeans}</p>
    </>
  );
}

function ratio(first: number, own: number): string {
  if (own === first) return t.same;
  if (own <= 0 || first <= 0) return "";
  return own / first < 0.1 ? `÷ ${compact(first / own)}` : times(own / first);
}

function error(model: number, measured: number): string {
  if (measured === 0) return model === 0 ? t.error(percent(0)) : "";
  if (model / measured >= 10) return t.error(times(model / measured));
  const share = (model - measured) / Math.abs(measured);
  return t.error((share > 0 ? "+" : share < 0 ? "−" : "") + percent(Math.abs(share)));
}
