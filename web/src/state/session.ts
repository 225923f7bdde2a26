import { batch, computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Api } from "../api/http";
import { ownProblem, withoutLine } from "../api/reply";
import type { Outline } from "./outline";
import { Axis } from "../timeline";
import type {
  About,
  Challenge,
  Diagnosis,
  Experiment,
  Lesson,
  LessonEntry,
  Parsed,
  Problem,
  Range,
  Summary,
} from "../wire";
import { isWords, maxSubjects, type Address, type Place } from "./address";
import { Attempts } from "./attempts";
import { Bookmark } from "./bookmark";
import { courseIn } from "./course";
import { priorLoad } from "./prior-load";
import type { RunDocument } from "./document";
import { resolveFile, type OpenedRun, type ProgramOptions } from "./file";
import { sameExperiment } from "./experiment";
import { RunList, measuredBy, type RunEntry } from "./run-list";
import { Player } from "./player";
import { Preferences } from "./preferences";
import { Program } from "./program";
import { reframeWhenDrawn } from "./reframe";
import { beatOf, resolve, type SavedRun } from "./resolve";
import { RunQuery } from "./run-query";
import { Stepper } from "./stepper";
import type { Track } from "./track";
import { UndoHistory } from "./undo";

/** Is told before and after each change that Back should undo. */
export interface HistoryListener {
  leave(): void;
  arrive(): void;
}

/** All that the page shows, and every way to change it. */
export class Session {
  readonly preferences = new Preferences();
  readonly axis = new Axis();
  readonly player: Player = new Player(
    this.axis,
    () => this.growing.peek(),
    () => !!this.beat.value,
  );
  readonly program: Program = new Program(this);
  readonly stepper: Stepper = new Stepper(this);
  /** A simulation is over in a moment, and is not worth judging before that. */
  readonly whenToJudge = (done: boolean) => (done || !this.track.value.experiment.value ? "ask" : "keep");
  readonly diagnosis: RunQuery<Diagnosis> = new RunQuery(this, "diagnosis", this.whenToJudge);
  /** The summary of the selected range. That of the whole run comes over the track's socket. */
  readonly rangeSummary: RunQuery<Summary> = new RunQuery(this, "summary", () =>
    this.axis.selection.value && this.track.value.result.value ? "ask" : "drop",
  );
  /** The summary of what the panels describe: the selected range of the chosen run, or else all of it. */
  readonly summary = computed(() => this.rangeSummary.answer.value?.body ?? this.track.value.summary.value);
  readonly opened = signal<readonly string[]>([]);

  readonly about = signal<About>();
  /** Another site could trick a click out of a page that it frames, so such a page starts no real run. */
  readonly realEngines = computed(() =>
    this.about.value?.real_runs && top === window
      ? this.about.value.engines.filter(({ name }) => name !== "model")
      : [],
  );
  private readonly catalogue = signal<LessonEntry[]>([]);
  /** The lesson on which this page's class is voting. Nothing that tells its answer may be shown. */
  readonly withheld = signal<string>();
  readonly lessons = computed(() =>
    this.catalogue.value.map((entry) =>
      entry.id === this.withheld.value ? { ...entry, title: entry.chapter, look: { en: "" } } : entry,
    ),
  );
  readonly lesson = signal<Lesson>();
  readonly challenge = signal<Challenge>();
  readonly hidesLesson = computed(() => !!this.lesson.value && this.lesson.value.id === this.withheld.value);
  readonly bookmark: Bookmark;
  readonly place = signal<Place>({});
  readonly courseHistory = new UndoHistory(
    () => this.place.value.course,
    (course) => this.settle({ course, part: undefined }),
  );
  readonly editingCourse = signal(false);
  private readonly packedCourse = computed(() => this.place.value.course);
  readonly course = computed(() => courseIn(this.packedCourse.value));

  readonly runList: RunList;
  /** The first track is always there. The others are compared with it. */
  readonly main: Track;
  readonly tracks = computed(() => this.runList.tracks.value);
  readonly others = computed(() => this.tracks.value.slice(1));
  readonly chosen = signal<Track>();
  /** The track that the controls change and the panels describe. */
  readonly track = computed(() => this.tracks.value.find((track) => track === this.chosen.value) ?? this.main);
  /** The chosen track's document. A recording has none. */
  readonly document = computed(() => this.runList.documentOf(this.track.value));
  /** True if what was opened is a trace, and not an experiment. */
  readonly recorded = computed(() => this.main.source.value?.kind === "recording");
  readonly computing = computed(() => this.tracks.value.some((track) => track.progress.value !== undefined));
  readonly variant = computed(() => this.variantOf(this.track.value));
  /** The slide on the screen, for as long as its experiment is. */
  readonly beat = computed(() => {
    const beat = beatOf(this.lesson.value, this.place.value.slide);
    const variant = this.lesson.value?.variants.find(({ id }) => id === beat?.variant);
    return sameExperiment(variant?.experiment, this.main.experiment.value) ? beat : undefined;
  });
  /** A learner has few controls, until they ask for all, or open what needs them. */
  readonly allControls = computed(
    () => this.preferences.allControls.value || this.recorded.value || this.place.value.tab !== undefined,
  );
  /** True of a lesson as it opens. */
  readonly untouched = computed(
    () => !!this.lesson.value && this.variant.value === this.lesson.value.variants[0] && this.others.value.length === 0,
  );

  /** Why the last change was refused. What was shown before it stays. */
  readonly problem = signal<Problem>();
  /** True if the link that was opened was made under another version of the model. */
  readonly otherModel = signal(false);
  /** The variant that the link named, if its lesson has no such variant. */
  readonly unknownVariant = signal<string>();
  /** True if the link compares a run that could not be opened. */
  readonly runLeftOut = signal(false);
  readonly attempts: Attempts = new Attempts(this.problem, () => this.main.socket.lost.value);
  /** Counts what the reader does to the picture, as opposed to what a link or a room does. */
  readonly acts = signal(0);
  historyListener: HistoryListener | undefined;

  /** True until the axis shows the whole of every track's run. */
  private readonly growing = computed((): boolean =>
    this.tracks.value.some(({ progress, tiles }) => {
      const layout = tiles.value?.layout.value;
      return progress.value !== undefined || !layout?.done || !this.axis.layouts.value.includes(layout);
    }),
  );
  private stopReframing: (() => void) | undefined;
  private introduced: Promise<About>;

  constructor(readonly api: Api) {
    this.runList = new RunList(api, (document, parsed, commit) => this.rerun(document, parsed, commit));
    this.main = this.runList.main;
    this.bookmark = new Bookmark(this);
    this.introduced = this.introduce();
    this.axis.onGesture(() => this.act(() => (this.player.playing.value = this.player.looping.value = false)));
    let wasLost = false;
    this.main.socket.lost.subscribe((lost) => {
      if (wasLost && !lost) {
        this.introduced = this.introduce();
        this.attempts.retry();
      }
      wasLost = lost;
    });
    // A refusal of an edit is over once the document is corrected.
    effect(() => {
      if (!this.document.value?.problem.value) this.problem.value = undefined;
    });
    // An edit can make the run end before the playhead.
    effect(() => {
      const end = this.axis.extent.value;
      if (!this.growing.value && (this.axis.playhead.peek() ?? 0) > end) {
        this.axis.playhead.value = this.axis.range.peek().start;
      }
    });
  }

  /** Shows an address, and leaves the browser's history alone. Saved runs stand in for those of the address. */
  open(address: Address, then?: () => void, saved?: SavedRun[]): Promise<void> {
    return this.attempts.make(async () => {
      const resolved = await resolve(this.api, () => this.introduced, address, saved);
      const { lesson, challenge, runs, framing, step, unknownVariant } = resolved;
      const { tab, sweep, title, caption, course, part, room, embed, line, instructions, variables } = address;
      return () => {
        this.lesson.value = lesson;
        this.place.value = { lesson: lesson?.id, tab, sweep, ...step, title, caption, course, part, room, embed };
        this.settle({ line, instructions, variables });
        this.challenge.value = challenge;
        this.settle({ challenge: challenge?.id, panel: address.panel ?? (challenge && "scheduler") });
        this.stopReframing?.();
        this.otherModel.value = runs.some((run) => "parsed" in run && run.parsed.other_model);
        this.unknownVariant.value = unknownVariant;
        this.runLeftOut.value = resolved.runLeftOut ?? false;
        this.runList.show(runs.map((run) => this.runList.entryOf(run)));
        this.opened.value = framing.opened ?? [];
        this.player.frame(framing);
        this.player.playing.value = !!framing.play && !isWords(step?.slide) && !this.preferences.reducedMotion.value;
        this.player.looping.value = framing.play === "loop";
        // A slide that may not move shows at once what it would have played to.
        if (this.beat.value && this.player.looping.value && !this.player.playing.value && framing.view) {
          this.axis.playhead.value = framing.view.end;
        }
        then?.();
      };
    });
  }

  /** Goes to an address as a step that Back undoes. The course, the room and the embedding stay. */
  go(address: Address): Promise<void> {
    const { course, room, embed } = this.place.value;
    this.act(() => this.historyListener?.leave());
    return this.open({ course, room, embed, ...address }, () => this.historyListener?.arrive());
  }

  /** Goes on from the last slide, or else presents what is on the screen: from its question, if that is untouched. */
  present(): void {
    const { slide, alone } = this.place.value;
    const isSlide = alone && (!!this.beat.value || slide === "question" || slide === "free");
    const place = isSlide
      ? { slide }
      : (this.bookmark.resume() ?? { slide: this.untouched.value ? "question" : "free" });
    this.step(() => {
      if (isWords(place.slide)) this.player.playing.value = false;
      this.settle({ ...place, alone: undefined, welcome: undefined });
    });
  }

  stopPresenting(): void {
    this.step(() => this.settle({ slide: undefined, title: undefined, caption: undefined }));
  }

  /** Changes the place and nothing else. */
  settle(change: Place): void {
    this.place.value = { ...this.place.value, ...change };
  }

  /** Replaces the course, as a step that its own undo reverses. */
  setCourse(course: string | undefined): void {
    this.courseHistory.remember();
    this.settle({ course, part: undefined });
  }

  /** Reruns the chosen track with another experiment, in the same view. */
  edit(experiment: Experiment): Promise<void> {
    return this.adjust(() => experiment as unknown as Outline);
  }

  /** Edits the chosen track's document from outside the editor, and says so if that does not run. */
  async adjust(change: (outline: Outline) => Outline): Promise<void> {
    const document = this.document.value;
    if (!document) return;
    const made = await document.edit(change);
    const problem = document.problem.value;
    if (!made) this.problem.value = document.delay.value ?? ownProblem((say) => say.faultyText(problem?.line ?? 1));
    else if (!document.checking.value && !this.program.problem.value)
      this.problem.value = problem && withoutLine(problem);
  }

  /** Adds a track to the comparison. */
  compare(experiment: Experiment, name?: string): Promise<void> {
    return this.attempts.make(async () => {
      const entry = this.runList.entryOf({ parsed: await this.api.parse(experiment), name });
      return () => this.step(() => (this.chosen.value = this.add(entry)));
    });
  }

  /** Adds a copy of a document, with its name and comments, to the comparison. */
  copy(document: RunDocument): void {
    const { parsed, name, text } = document.ran.value;
    this.step(() => (this.chosen.value = this.add(this.runList.entryOf({ parsed, name, text }))));
  }

  /** Runs an experiment on this machine, and adds that run to the comparison. */
  measure(engine: string, experiment: Experiment): void {
    const load = priorLoad(this.main.hostLoad.value?.cores ?? [], experiment.cores);
    this.step(() => {
      if (!this.add({ source: { kind: "real", engine, experiment }, priorLoad: load })) return;
      this.player.playing.value = false;
      this.player.frame({});
    });
  }

  remove(track: Track): void {
    this.step(() => this.runList.keepOnly((other) => other !== track));
  }

  /** Opens a program, an experiment, a trace or a course. In the Compare tab of a recording, a trace joins it. */
  openFile(file: File, { python, variables }: ProgramOptions = {}): Promise<void> {
    return this.attempts.make(async () => {
      const opened = await resolveFile(this.api, file, python);
      if ("recording" in opened && this.recorded.value && this.place.value.tab === "compare") {
        return () => this.step(() => this.add(this.runList.entryOf(opened)));
      }
      return () => ("course" in opened ? this.openCourse(opened.course) : this.showOnly(opened, variables));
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

  stepBy(direction: 1 | -1, line?: number): void {
    const run = this.track.value.run.value;
    if (run) this.act(() => this.stepper.step(run.url, direction, line));
  }

  /** Does something on the reader's behalf. */
  act(action: () => void): void {
    batch(() => {
      this.acts.value++;
      action();
    });
  }

  variantOf(track: Track) {
    return this.lesson.value?.variants.find(({ experiment }) => sameExperiment(experiment, track.experiment.value));
  }

  private introduce(): Promise<About> {
    const about = this.api.about();
    // If the server is down, the socket says so, and asks again when it is back.
    Promise.all([about, this.api.lessons()]).then(
      (answers) => ([this.about.value, this.catalogue.value] = answers),
      () => undefined,
    );
    return about;
  }

  private openCourse(course: string): void {
    this.setCourse(course);
    this.editingCourse.value = true;
  }

  private showOnly(run: OpenedRun, variables: Place["variables"]): void {
    this.step(() => {
      this.lesson.value = this.challenge.value = undefined;
      this.place.value = { course: this.place.value.course, room: this.place.value.room, variables };
      this.forgetLink();
      this.runList.show([this.runList.entryOf(run)]);
      this.player.frame({});
      // A program's threads are best understood as they move.
      this.player.playing.value = !!this.program.ran.value && !run.draft && !this.preferences.reducedMotion.value;
      if (run.draft) this.document.value?.typeProgram(run.draft);
    });
  }

  /** Shows what an edit has made of a document. */
  private rerun(document: RunDocument, parsed: Parsed, commit: () => void): void {
    const track = this.runList.trackOf(document);
    const before = track?.experiment.value;
    this.problem.value = undefined;
    if (!track || sameExperiment(parsed.experiment, before)) {
      commit();
      return;
    }
    const nameBefore = document.ran.value.name;
    this[document.amending ? "act" : "step"](() => {
      commit();
      this.forgetLink();
      this.settle({ caption: undefined });
      track.show({ kind: "model", parsed });
      const { name } = document.ran.value;
      const isOtherFile = name !== undefined && name !== nameBefore;
      if (isOtherFile && track === this.main && !this.variantOf(track)) this.leaveLesson();
      // A measurement belongs to the experiment that it was made of.
      this.runList.keepOnly((other) => !sameExperiment(measuredBy(other), before) || !!this.runList.modelOf(other));
    });
    const edited = this.runList.trackOf(document);
    this.stopReframing?.();
    this.stopReframing = edited && reframeWhenDrawn(this, edited, () => this.growing.value);
  }

  private leaveLesson(): void {
    this.lesson.value = this.challenge.value = undefined;
    this.settle({ lesson: undefined, challenge: undefined, title: undefined, part: undefined });
  }

  /** What was said of the link that was opened no longer holds. */
  private forgetLink(): void {
    this.otherModel.value = false;
    this.unknownVariant.value = undefined;
    this.runLeftOut.value = false;
  }

  /** Makes a change that Back undoes. */
  step(commit: () => void): void {
    this.act(() => {
      this.historyListener?.leave();
      commit();
      this.historyListener?.arrive();
    });
  }

  private add(entry: RunEntry): Track | undefined {
    if (this.tracks.value.length >= maxSubjects) {
      this.problem.value = ownProblem((say) => say.tooManyRuns(maxSubjects));
      return undefined;
    }
    this.settle({ tab: "compare" });
    return this.runList.add(entry);
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it");
  return session;
}
