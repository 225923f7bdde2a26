import { computed, signal } from "@preact/signals";
import type { Api } from "../api/http";
import type { Experiment } from "../wire";
import type { Recording } from "./address";
import { RunDocument, soundRevision, type DocumentHost } from "./document";
import { sameExperiment } from "./experiment";
import type { ResolvedRun, SavedRun } from "./resolve";
import { Track, type Source } from "./track";

/** All that belongs to one run, whichever track shows it. */
export interface RunEntry {
  source: Source;
  document?: RunDocument;
  priorLoad?: number;
}

/** The runs on the timeline, in order, each with its track and its document. */
export class RunList {
  /** It lasts as long as the page, so that its socket can tell when the server is lost. */
  readonly main: Track;
  private readonly others = signal<Track[]>([]);
  readonly tracks = computed(() => [this.main, ...this.others.value]);
  private readonly documents = signal(new Map<Track, RunDocument | undefined>());
  private readonly host: DocumentHost;

  constructor(
    private readonly api: Api,
    run: DocumentHost["run"],
  ) {
    this.main = new Track(api);
    this.host = {
      read: (text) => api.parse(new Blob([text])),
      write: (experiment, earlier) => api.request("api/yaml", JSON.stringify({ experiment, earlier })),
      run,
    };
  }

  /** A document that is open keeps its undo history when Back returns to an earlier state of it. */
  entryOf(run: ResolvedRun): RunEntry {
    if ("recording" in run) return { source: { kind: "recording", id: run.recording }, priorLoad: run.priorLoad };
    const { parsed, name, text, saved } = run;
    const open = [...this.documents.value.values()].find((document) => document && document.id === saved?.id);
    const document = open ?? new RunDocument(this.host, soundRevision(parsed, text, name), saved?.id);
    if (saved) document.restore(saved, parsed);
    return { source: { kind: "model", parsed }, document };
  }

  documentOf(track: Track): RunDocument | undefined {
    return this.documents.value.get(track);
  }

  trackOf(document: RunDocument): Track | undefined {
    return this.tracks.value.find((track) => this.documentOf(track) === document);
  }

  /** The track that simulates the very experiment that a real run measured. */
  modelOf(real: Track): Track | undefined {
    return this.tracks.value.find((track) => sameExperiment(track.experiment.value, measuredBy(real)));
  }

  /** Replaces every run. Tracks are used again, so that each picture stays until the next is ready. */
  show(entries: RunEntry[]): void {
    this.close(this.others.value.slice(entries.length - 1));
    entries.forEach((entry, index) => {
      const track = this.tracks.value[index];
      if (track) this.assign(track, entry);
      else this.add(entry);
    });
  }

  add(entry: RunEntry): Track {
    const track = new Track(this.api);
    this.assign(track, entry);
    this.others.value = [...this.others.value, track];
    return track;
  }

  /** If the main track is not wanted, it takes over the run of the first one that is. */
  keepOnly(wanted: (track: Track) => boolean): void {
    const [first, ...rest] = this.tracks.value.filter(wanted);
    const source = first?.source.value;
    if (!first || !source) return;
    if (first !== this.main) {
      this.assign(this.main, { source, document: this.documentOf(first), priorLoad: first.priorLoad.value });
    }
    this.close(this.others.value.filter((track) => !rest.includes(track)));
  }

  saved(): SavedRun[] {
    return this.tracks.value.flatMap((track): SavedRun | [] => {
      const document = this.documentOf(track);
      return document ? { saved: document.saved() } : (recordingOf(track) ?? []);
    });
  }

  private assign(track: Track, { source, document, priorLoad }: RunEntry): void {
    track.show(source);
    track.priorLoad.value = priorLoad;
    this.documents.value = new Map(this.documents.value).set(track, document);
  }

  private close(tracks: Track[]): void {
    if (tracks.length === 0) return;
    for (const track of tracks) track.close();
    this.others.value = this.others.value.filter((track) => !tracks.includes(track));
    this.documents.value = new Map([...this.documents.value].filter(([track]) => !tracks.includes(track)));
  }
}

/** The experiment of which a track shows a real run. A recorded program has none. */
export function measuredBy({ source, run }: Track): Experiment | undefined {
  const shown = source.value;
  if (shown?.kind === "real") return shown.experiment;
  return shown?.kind === "recording" && run.value?.id === shown.id ? run.value.experiment : undefined;
}

/** The experiment that a track simulates or measures. */
export function experimentOf(track: Track): Experiment | undefined {
  return track.experiment.value ?? measuredBy(track);
}

export function recordingOf({ source, priorLoad }: Track): Recording | undefined {
  return source.value?.kind === "recording" ? { recording: source.value.id, priorLoad: priorLoad.value } : undefined;
}
