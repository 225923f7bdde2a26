import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { Poller } from "../api/poller";
import type { Lines, Listing, ThreadLine, Usage, Variables, VariableSeries, Visits } from "../wire";
import { rangeQuery } from "./run-query";
import type { Session } from "./session";
import type { Track } from "./track";

/** Markers keep up with a held key. Nobody reads the rest as fast. */
const linesRestMs = 30;
const restMs = 80;
/** A whole class asks at once. */
const followerRestMs = 400;
/** About one for each pixel of a timeline. */
const bins = 1000;

/** The last answer. */
export interface Replayed<T> {
  answer?: T;
  /** The address of the run that it is of, which may be the one before. */
  run?: string;
  /** True while a long run is being replayed for the next. */
  pending?: boolean;
  failed?: boolean;
}

/** What the server recomputes of a track's run, most of it only of a program. Each part is kept up to date only while something reads it. */
export class Replay {
  private readonly runUrl = computed(() => this.track.run.value?.url);
  private readonly url = computed(() =>
    this.track.experiment.value?.program === undefined ? undefined : this.track.run.value?.url,
  );
  readonly lines = this.follow<Lines>(() => `lines?${this.moment()}`, linesRestMs);
  readonly variables = this.follow<Variables>(() => `variables?${this.moment()}`);
  /** The threads' lines. Far into a long run the quick answer is sampled, and that of the variables then corrects it. */
  readonly threads = computed((): ThreadLine[] => {
    const lines = this.lines.value.answer;
    if (!lines || lines.exact) return lines?.threads ?? [];
    const variables = this.variables.value.answer;
    const stacks = variables?.t_ns === lines.t_ns ? variables.threads : [];
    return lines.threads.map((one) => ({
      ...one,
      line: stacks.find(({ thread }) => thread === one.thread)?.frames[0]?.line ?? one.line,
    }));
  });
  readonly listing = this.follow<Listing>(() => {
    const line = this.session.program.listedLine.value;
    return line ? `instructions?line=${line}` : undefined;
  });
  private readonly anyVisits = this.follow<Visits>(() =>
    this.inView("visits", "line", this.session.program.line.value),
  );
  /** When the selected line ran, within the view. */
  readonly visits = computed((): Replayed<Visits> => {
    const line = this.session.program.line.value;
    if (!line) return {};
    const { answer, pending } = this.anyVisits.value;
    return { answer: answer?.line === line ? answer : undefined, pending };
  });
  /** The load on each simulated core, within the view. */
  readonly usage = this.follow<Usage>(
    () => this.track.result.value && `usage${rangeQuery(this.session.axis.range.value)}`,
    restMs,
    this.runUrl,
  );
  private readonly allSeries = new Map<string, ReadonlySignal<Replayed<VariableSeries>>>();

  constructor(
    private readonly session: Session,
    private readonly track: Track,
  ) {}

  /** A shared variable's values, within the view. */
  series(path: string): Replayed<VariableSeries> {
    const series =
      this.allSeries.get(path) ?? this.follow(() => this.inView("series", "path", path), restMs, this.runUrl);
    this.allSeries.set(path, series);
    // On this run's lanes, the values of the last would tell of a race that did not happen.
    return series.value.run === this.runUrl.value ? series.value : { pending: series.value.pending };
  }

  private moment(): string {
    return `t_ns=${Math.max(Math.floor(this.session.axis.playhead.value ?? 0), 0)}`;
  }

  /** The view changes all the time while a run is computed, so this waits for its end. */
  private inView(route: string, key: string, value: string | number | undefined): string | undefined {
    if (value === undefined || !this.track.result.value) return undefined;
    return `${route}${rangeQuery(this.session.axis.range.value)}&bins=${bins}&${key}=${encodeURIComponent(value)}`;
  }

  private follow<T extends object>(
    question: () => string | undefined,
    rest = restMs,
    run = this.url,
  ): ReadonlySignal<Replayed<T>> {
    let stop: (() => void) | undefined;
    const wait = () => (state.value = { ...state.peek(), pending: true });
    const followRun = () => {
      const url = run.value;
      if (!url) return undefined;
      const show = (answer: T | undefined) => (state.value = { answer, run: url, failed: !answer });
      const poller = new Poller<T>(
        this.session.api,
        this.session.place.peek().room ? followerRestMs : rest,
        show,
        wait,
      );
      const stopAsking = effect(() => {
        const path = question();
        const playing = this.session.player.playing.value;
        poller.setEndless(playing);
        // A playing run would never get a slow answer if each new question dropped the last.
        if (path) void poller.want(`${url}/${path}`, !playing);
      });
      return () => {
        stopAsking();
        poller.stop();
      };
    };
    const state = signal<Replayed<T>>({}, { watched: () => (stop = effect(followRun)), unwatched: () => stop?.() });
    return computed(() => (run.value ? state.value : {}));
  }
}
