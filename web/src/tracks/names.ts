import { localized, t } from "../i18n";
import { recordingName } from "../state/recording-names";
import { experimentOf } from "../state/run-list";
import type { Session } from "../state/session";
import type { Track } from "../state/track";
import { differences } from "./differences";
import { trackLetter } from "./letter";

const settingsInName = 3;

/** A setting's name as the controls give it, or else its path. */
export function settingName(path: string): string {
  if (path.startsWith("program:")) return t.program.lineOf(Number(path.slice("program:".length)));
  if (path === "form") return t.compare.form;
  const known = (["python", "cores", "machine", "switch_interval", "check_interval"] as const).find(
    (key) => key === path,
  );
  return known
    ? t.controls[known]
    : path.endsWith(".count")
      ? t.compare.countOf(path.slice(0, -".count".length))
      : path;
}

/** Only the server knows what made a recording, so one that it no longer holds has no engine. */
function engineName(engine: string | undefined, python = ""): string {
  if (engine === undefined) return t.compare.recording;
  if (engine === "model") return t.compare.model;
  return engine === "host" ? t.compare.hostRun : t.compare.realRun(python);
}

/** Names each track by what sets it apart. */
export function trackNames(session: Session): string[] {
  const tracks = session.tracks.value;
  const models = tracks.filter((track) => track.experiment.value);
  const known = tracks.filter(experimentOf);
  const changed = differences(known.flatMap((track) => experimentOf(track) ?? []));
  const variants = new Set(models.map((track) => session.variantOf(track)));
  const allVariants = models.length > 1 && !variants.has(undefined) && variants.size === models.length;
  const settingsOf = (track: Track, except?: string) => {
    const own = changed.flatMap(({ path, values }) => {
      const value = values[known.indexOf(track)];
      return value === undefined || path === except ? [] : `${settingName(path)}: ${value}`;
    });
    return own.slice(0, settingsInName).join(" · ") + (own.length > settingsInName ? " …" : "");
  };
  const realName = (track: Track) => {
    const [meta, source] = [track.meta.value, track.source.value];
    const file = source?.kind === "recording" && recordingName(source.id, session.about.value);
    if (file) return file;
    const engine = source?.kind === "real" ? source.engine : meta?.engine;
    const isHost = engine === "host";
    const name = engineName(engine, meta?.python);
    const model = session.runList.modelOf(track);
    if (model) return models.length > 1 ? `${name} · ${t.compare.sameAs(trackLetter(tracks.indexOf(model)))}` : name;
    // A real interpreter's name has its version already.
    return [name, settingsOf(track, isHost ? undefined : "python")].filter(Boolean).join(" · ");
  };
  return tracks.map((track) => {
    if (!track.experiment.value) return realName(track);
    // Beside a recording, a run is named for the fix or the file that it came from.
    const source = session.runList.documentOf(track)?.ran.value.name;
    if (source && session.main.source.value?.kind === "recording") return source;
    if (models.length === 1 && changed.length === 0) return t.compare.model;
    const variant = session.variantOf(track);
    if (variant && allVariants) return localized(variant.label);
    return settingsOf(track) || (track === models[0] ? t.compare.original : t.compare.copy);
  });
}
