import "./compare.css";
import type { ComponentChildren } from "preact";
import { pythonOptions } from "../controls/controls";
import { compact, percent, times } from "../format";
import { localized, t } from "../i18n";
import { Origin } from "../tracks/origin";
import { maxSubjects } from "../state/address";
import type { RunDocument } from "../state/document";
import { sameExperiment } from "../state/experiment";
import { experimentOf } from "../state/run-list";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { outcomes, rates, runFigures, waits, type Figure } from "../summary/figures";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { Table } from "../ui/table";
import type { Experiment } from "../wire";
import { differences } from "../tracks/differences";
import { trackLetter } from "../tracks/letter";
import { settingName } from "../tracks/names";
import { RecordingDiff } from "./diff";

/** What differs between the tracks and by how much, and ways to add one. */
export function Compare() {
  const session = useSession();
  const tracks = session.tracks.value;
  const first = tracks.find((track) => track.experiment.value);
  const document = first && session.runList.documentOf(first);
  const recordings = tracks.filter((track) => track.source.value?.kind === "recording" && !experimentOf(track));
  const [before, ...later] = recordings;
  const after = later.find((track) => track === session.track.value) ?? later.at(-1);
  return (
    <div class="stack">
      {before && after && <RecordingDiff before={before} after={after} />}
      {after && recordings.length === tracks.length ? null : tracks.length > 1 ? (
        <Comparison tracks={tracks} />
      ) : (
        <p class="muted">{document ? t.compare.invitation : t.diff.invitation}</p>
      )}
      {session.recorded.value && tracks.length < maxSubjects && (
        <div class="row">
          <FileButton label={t.diff.open} onFile={(file) => void session.openFile(file)} />
        </div>
      )}
      {first && document && tracks.length < maxSubjects && <Offers base={first} document={document} />}
    </div>
  );
}

/** Changes start from the first simulated run. A real run is of the chosen one, if that is simulated. */
function Offers({ base, document }: { base: Track; document: RunDocument }) {
  const session = useSession();
  const { experiment } = document.ran.value.parsed;
  const chosen = experimentOf(session.track.value) ?? experiment;
  const isShown = (offer: Experiment) =>
    session.tracks.value.some((track) => sameExperiment(offer, track.experiment.value));
  const offers = (label: string, list: [string, Experiment][]) => {
    const fresh = list.filter(([, offer]) => !isShown(offer));
    return <Choices label={label} choices={fresh.map(([name, offer]) => [name, () => void session.compare(offer)])} />;
  };
  const { cores, threads } = experiment;
  const protocol = base.meta.value?.interpreters[0]?.protocol;
  const edits: [string, Partial<Experiment>][] = [
    ...pythonOptions()
      .filter(({ value }) => /^\d/.test(value)) // the real ones
      .map(({ value, label }): [string, Partial<Experiment>] => [label, { python: value }]),
    [t.compare.cores(1), { cores: 1 }],
    [t.compare.cores(cores * 2), { cores: cores * 2 }],
  ];
  if (protocol === "tick") edits.push([t.compare.interval("1000"), { check_interval: 1000 }]);
  if (protocol === "timed") edits.push([t.compare.interval("1 ms"), { switch_interval: "1ms" }]);
  if (threads.length > 0 && !threads.some(({ process }) => process)) {
    edits.push([t.compare.processes, { threads: threads.map((thread) => ({ ...thread, process: true })) }]);
  }
  const real = session.realEngines.value.filter(
    ({ unavailable }) => !unavailable && session.program.mayRunForReal(session.track.value),
  );
  return (
    <div class="compare-offers">
      {offers(
        t.compare.fromLesson,
        session.lesson.value?.variants.map(({ label, experiment }) => [localized(label), experiment]) ?? [],
      )}
      {offers(
        t.compare.oneChange,
        edits.map(([name, edit]) => [name, { ...experiment, schedule: undefined, ...edit }]),
      )}
      <Choices label={t.compare.anyChange} choices={[[t.compare.copyToEdit, () => session.copy(document)]]} />
      <Choices
        label={t.compare.reality}
        choices={real.map(({ name }) => [
          name === "host" ? t.compare.hostRun : t.compare.realRun(""),
          () => session.measure(name, chosen),
        ])}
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

function figuresOf(track: Track, all: Track[]): Map<string, Figure> {
  const summary = track.result.value;
  if (!summary) return new Map();
  const beside = all.flatMap(({ result }) => result.value ?? []);
  const figures = [...runFigures(summary), ...outcomes(summary), ...rates(summary, beside), ...waits(summary)];
  return new Map(figures.map((figure) => [figure.key, figure]));
}

function Comparison({ tracks }: { tracks: Track[] }) {
  const { runList } = useSession();
  const known = tracks.filter(experimentOf);
  // Only a real run beside the simulation of the same experiment shows the model's error.
  const checks = (track: Track) => track !== tracks[0] && !!runList.modelOf(track);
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
  const head = row(t.compare.table, (track, index) => [
    <span key={track} class="compare-head">
      <b class="track-letter">{trackLetter(index)}</b>
      <Origin track={track} />
    </span>,
  ]);
  const settings = differences(known.flatMap((track) => experimentOf(track) ?? [])).map(({ path, values }) =>
    row(settingName(path), (track) => {
      const value = values[known.indexOf(track)];
      return [value && <b key={path}>{value}</b>];
    }),
  );
  const columns = tracks.map((track) => figuresOf(track, tracks));
  const labels = new Map(columns.flatMap((column) => [...column.values()].map(({ key, label }) => [key, label])));
  const figures = [...labels].map(([key, label]) =>
    row(label, (track, index) => {
      const model = runList.modelOf(track);
      const [base, own] = [columns[model ? tracks.indexOf(model) : 0]?.get(key), columns[index]?.get(key)];
      if (base?.value === undefined || own?.value === undefined) return [own?.text];
      return [own.text, (model ? error : ratio)(base.value, own.value)];
    }),
  );
  return (
    <>
      <Table label={t.compare.table} head={head} rows={[...settings, ...figures]} />
      <p class="muted small">
        {tracks.slice(1).every(checks) || t.compare.ratioMeans} {tracks.some(checks) && t.compare.errorMeans}
      </p>
    </>
  );
}

function ratio(first: number, own: number): string {
  if (own === first) return t.compare.same;
  if (own <= 0 || first <= 0) return "";
  return own / first < 0.1 ? `÷ ${compact(first / own)}` : times(own / first);
}

function error(model: number, measured: number): string {
  if (measured === 0) return model === 0 ? t.compare.error(percent(0)) : "";
  if (model / measured >= 10) return t.compare.error(times(model / measured));
  const share = (model - measured) / Math.abs(measured);
  return t.compare.error((share > 0 ? "+" : share < 0 ? "−" : "") + percent(Math.abs(share)));
}
