import { batch, computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Api } from "../api/http";
import { problemOf, Refusal } from "../api/reply";
import { Diagnoser } from "../diagnosis/diagnoser";
import { Scope } from "../summary/scope";
import { Axis } from "../timeline";
import type { About, Experiment, Lesson, LessonEntry, Problem, Range } from "../wire";
import { maxSubjects, parseAddress, type Address, type Place, type Subject } from "./address";
import { crowding } from "./crowding";
import { Player } from "./player";
import { Preferences } from "./preferences";
import { resolve, sourceOfFile } from "./resolve";
import { Stepper } from "./stepper";
import { Track, type Source } from "./track";

/** Is told before and after each change that Back should undo. */
export interface Journal {
  leave(): void;
  arrive(): void;
}

/** All that the page shows, and every way to change it. */
export class Session {
  readonly preferences = new Preferences();
  readonly axis = new Axis();
  readonly player = new Player(this.axis, () => this.growing.peek());
  readonly stepper: Stepper;
  readonly diagnoser = new Diagnoser(this);
  readonly scope = new Scope(this);
  readonly opened = signal<readonly string[]>([]);

  readonly about = signal<About>();
  /** Another site could trick a click out of a page that it frames, so such a page starts no real run. */
  readonly realEngines = computed(() =>
    this.about.value?.real_runs && top === window
      ? this.about.value.engines.filter(({ name }) => name !== "model")
      : [],
  );
  readonly lessons = signal<LessonEntry[]>([]);
  readonly lesson = signal<Lesson>();
  readonly place = signal<Place>({});

  /** The first track is always there. The others are compared with it. */
  readonly main: Track;
  readonly others = signal<Track[]>([]);
  readonly tracks = computed(() => [this.main, ...this.others.value]);
  readonly chosen = signal<Track>();
  /** The track that the controls change and the panels describe. */
  readonly track = computed(() => this.tracks.value.find((track) => track === this.chosen.value) ?? this.main);
  /** True if what was opened is a trace, and not an experiment. */
  readonly recorded = computed(() => this.main.source.value?.kind === "recording");
  readonly computing = computed(() => this.tracks.value.some((track) => track.progress.value !== undefined));
  readonly variant = computed(() => this.variantOf(this.track.value));

  /** Why the last change was refused. What was shown before it stays. */
  readonly problem = signal<Problem>();
  /** True if the link that was opened was made under another version of the model. */
  readonly otherModel = signal(false);
  readonly waiting = signal(false);
  /** Counts what the reader does to the picture, as opposed to what a link or a room does. */
  readonly acts = signal(0);
  journal: Journal | undefined;

  /** True until the axis shows the whole of every track's run. */
  private readonly growing = computed((): boolean =>
    this.tracks.value.some(({ progress, tiles }) => {
      const layout = tiles.value?.layout.value;
      return progress.value !== undefined || !layout?.done || !this.axis.layouts.value.includes(layout);
    }),
  );
  private turn = 0;
  private unsent: (() => void) | undefined;
  private introduced: Promise<About>;

  constructor(readonly api: Api) {
    this.main = new Track(api);
    this.stepper = new Stepper(api, this.axis, this.player);
    this.introduced = this.introduce();
    this.axis.onGesture(() => this.act(() => (this.player.playing.value = false)));
    let wasLost = false;
    this.main.socket.lost.subscribe((lost) => {
      if (wasLost && !lost) {
        this.introduced = this.introduce();
        this.unsent?.();
      }
      wasLost = lost;
    });
    // An edit can make the run end before the playhead.
    effect(() => {
      const end = this.axis.extent.value;
      if (!this.growing.value && (this.axis.playhead.peek() ?? 0) > end) {
        this.axis.playhead.value = this.axis.range.peek().start;
      }
    });
  }

  /** Shows an address, and leaves the browser's history alone. */
  open(address: Address, then?: () => void): Promise<void> {
    return this.attempt(async () => {
      const { lesson, sources, framing } = await resolve(this.api, () => this.introduced, address);
      const { tab, sweep, slide, title, caption, course, part, room, embed } = address;
      return () => {
        this.lesson.value = lesson;
        this.place.value = { lesson: lesson?.id, tab, sweep, slide, title, caption, course, part, room, embed };
        this.otherModel.value = sources.some((source) => source.kind === "model" && source.parsed.other_model);
        this.show(sources);
        this.opened.value = framing.opened ?? [];
        this.player.frame(framing);
        const hidden = slide === "question" || slide === "answer";
        this.player.playing.value = !!framing.play && !hidden && !this.preferences.reducedMotion.value;
        this.player.looping.value = framing.play === "loop";
        then?.();
      };
    });
  }

  /** Goes to an address as a step that Back undoes. The course, the room and the embedding stay. */
  go(address: Address): Promise<void> {
    const { course, room, embed } = this.place.value;
    this.act(() => this.journal?.leave());
    return this.open({ course, room, embed, ...address }, () => this.journal?.arrive());
  }

  /** Presents what is on the screen: from its question, if it is a lesson as it opens. */
  present(): void {
    const lesson = this.lesson.value;
    const fresh = lesson && this.variant.value === lesson.variants[0] && this.others.value.length === 0;
    this.step(() => {
      if (fresh) this.player.playing.value = false;
      this.settle({ slide: fresh ? "question" : "free" });
    });
  }

  stopPresenting(): void {
    this.step(() => this.settle({ slide: undefined, title: undefined, caption: undefined }));
  }

  /** Changes the place and nothing else. */
  settle(change: Place): void {
    this.place.value = { ...this.place.value, ...change };
  }

  /** Reruns the chosen track with another experiment, in the same view. */
  edit(experiment: Experiment): Promise<void> {
    const track = this.track.value;
    return this.change(async () => {
      const parsed = await this.api.parse(experiment);
      return () => {
        // A measurement belongs to the experiment that it was made of.
        if (track === this.main) this.drop((other) => !other.experiment.value);
        track.show({ kind: "model", parsed });
        this.settle({ caption: undefined });
      };
    });
  }

  /** Adds a track to the comparison. */
  compare(experiment: Experiment): Promise<void> {
    return this.change(async () => {
      const parsed = await this.api.parse(experiment);
      return () => (this.chosen.value = this.add({ kind: "model", parsed }));
    });
  }

  /** Runs the chosen experiment on this machine, and shows it beside the model's run of it. */
  measure(engine: string): void {
    const source = this.track.value.source.value;
    if (source?.kind !== "model") return;
    this.step(() => {
      this.show([source]);
      const { experiment } = source.parsed;
      const track = this.add({ kind: "real", engine, experiment });
      if (track) track.crowding.value = crowding(this.main.hostLoad.value?.cores ?? [], experiment.cores);
      this.player.playing.value = false;
      this.player.frame({});
    });
  }

  remove(track: Track): void {
    const kept = this.tracks.value.filter((other) => other !== track).flatMap((other) => other.source.value ?? []);
    this.step(() => (track === this.main ? this.show(kept) : this.drop((other) => other === track)));
  }

  /** Opens an experiment file or a trace. */
  openFile(file: File): Promise<void> {
    return this.change(async () => {
      const source = await sourceOfFile(this.api, file);
      return () => {
        this.lesson.value = undefined;
        this.place.value = { course: this.place.value.course, room: this.place.value.room };
        this.show([source]);
        this.player.playing.value = false;
        this.player.frame({});
      };
    });
  }

  /** Pauses at the start of a stretch of the run, and zooms to it. */
  focus({ start_s, end_s }: Range): void {
    const [start, end] = [Math.round(start_s * 1e9), Math.round(end_s * 1e9)];
    this.act(() => {
      this.player.playing.value = false;
      this.axis.playhead.value = start;
      this.axis.frame({ start, end });
    });
  }

  stepBy(direction: 1 | -1): void {
    const run = this.track.value.run.value;
    if (run) this.act(() => this.stepper.step(run.url, direction));
  }

  /** Does something on the reader's behalf. */
  act(action: () => void): void {
    batch(() => {
      this.acts.value++;
      action();
    });
  }

  variantOf(track: Track) {
    const text = JSON.stringify(track.experiment.value);
    return this.lesson.value?.variants.find(({ experiment }) => JSON.stringify(experiment) === text);
  }

  /** The address of what is shown now. */
  address(): Address {
    const view = this.axis.view.value;
    const zoomed = view.end > view.start;
    const links = this.tracks.value.map(({ source }) => linkOf(source.value));
    const { format, model } = links.find((link) => link.format) ?? {};
    return {
      ...this.place.value,
      format,
      model,
      subjects: links.flatMap((link): Subject[] => link.subjects ?? []),
      view: zoomed ? view : undefined,
      playhead: this.axis.playhead.value || undefined,
      speed: zoomed ? this.player.speed.value : undefined,
      play: this.player.playing.value ? (this.player.looping.value ? "loop" : "on") : undefined,
      opened: this.opened.value,
    };
  }

  private introduce(): Promise<About> {
    const about = this.api.about();
    // If the server is down, the socket says so, and asks again when it is back.
    Promise.all([about, this.api.lessons()]).then(
      (answers) => ([this.about.value, this.lessons.value] = answers),
      () => undefined,
    );
    return about;
  }

  /** Prepares a change with the server's help, and makes it unless a later one has been asked for. */
  private async attempt(prepare: () => Promise<() => void>): Promise<void> {
    const turn = ++this.turn;
    this.unsent = undefined;
    this.waiting.value = true;
    let outcome: () => void;
    try {
      const commit = await prepare();
      outcome = () => {
        this.problem.value = undefined;
        commit();
      };
    } catch (error) {
      outcome = () => {
        if (error instanceof Refusal) return void (this.problem.value = error.problem);
        this.unsent = () => void this.attempt(prepare);
        if (!this.main.socket.lost.value) this.problem.value = problemOf(error);
      };
    }
    if (turn !== this.turn) return;
    batch(() => {
      this.waiting.value = false;
      outcome();
    });
  }

  private change(prepare: () => Promise<() => void>): Promise<void> {
    return this.attempt(async () => {
      const commit = await prepare();
      return () => {
        this.otherModel.value = false;
        this.step(commit);
      };
    });
  }

  private step(commit: () => void): void {
    this.act(() => {
      this.journal?.leave();
      commit();
      this.journal?.arrive();
    });
  }

  private show([first, ...rest]: Source[]): void {
    if (first) this.main.show(first);
    this.drop((_, index) => index >= rest.length);
    this.others.value = rest.map((source, index) => {
      const track = this.others.value[index] ?? new Track(this.api);
      track.show(source);
      return track;
    });
  }

  private add(source: Source): Track | undefined {
    if (this.tracks.value.length >= maxSubjects) return undefined;
    const track = new Track(this.api);
    track.show(source);
    this.others.value = [...this.others.value, track];
    this.settle({ tab: "compare" });
    return track;
  }

  private drop(unwanted: (track: Track, index: number) => boolean): void {
    const dropped = this.others.value.filter(unwanted);
    for (const track of dropped) track.close();
    this.others.value = this.others.value.filter((track) => !dropped.includes(track));
  }
}

function linkOf(source: Source | undefined): Address {
  if (source?.kind === "model") return parseAddress(source.parsed.fragment);
  return source?.kind === "recording" ? { subjects: [{ recording: source.id }] } : {};
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it");
  return session;
}
