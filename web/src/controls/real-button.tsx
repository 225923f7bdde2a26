import { localized, t } from "../i18n";
import { measuredBy } from "../state/run-list";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";

/** Runs the experiment on real CPython or, failing that, on real threads. A class does not see it. */
export function RealButton() {
  const session = useSession();
  const real = ["cpython", "host"].flatMap(
    (name) => session.realEngines.value.find((engine) => engine.name === name) ?? [],
  );
  const engine = real.find(({ unavailable }) => !unavailable) ?? real[0];
  const experiment = session.track.value.experiment.value;
  if (!engine || !experiment) return null;
  const measuring = session.tracks.value.some((track) => measuredBy(track) && track.progress.value !== undefined);
  return (
    <button
      type="button"
      class="button quiet"
      title={engine.unavailable_texts ? localized(engine.unavailable_texts) : t.compare.realMeans}
      disabled={measuring}
      onClick={() => session.measure(engine.name, experiment)}
    >
      <Icon name="pulse" />
      {t.compare.runForReal}
    </button>
  );
}

/** Stands in its place for a program, whose text only its reader may give to a real Python. */
export function DownloadButton() {
  const { program } = useSession();
  return (
    <button type="button" class="button quiet" title={t.program.downloadMeans} onClick={() => program.save()}>
      <Icon name="download" />
      {t.program.downloadToRun}
    </button>
  );
}
