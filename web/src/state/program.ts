import { computed, effect, signal } from "@preact/signals";
import { saveFile } from "../save";
import type { Experiment, Problem, ThreadLine } from "../wire";
import { maxVariables, type Panel } from "./address";
import { withLocalComments } from "./comments";
import { ownPartOf } from "./course";
import { textOf } from "./outline";
import { Replay } from "./replay";
import type { Session } from "./session";
import { statusOf } from "./thread-status";
import type { Track } from "./track";

/** Where to look in the code: a line or, without one, wherever the followed thread is. */
export interface CodeTarget {
  line?: number;
}

/** The chosen track's Python program, and what the reader looks at in it. */
export class Program {
  /** The text of the run on the timeline, if that is a program's. */
  readonly ran = computed(() => this.session.track.value.experiment.value?.program);
  /** The text as it has been typed, with a lesson's comments in the reader's language. */
  readonly text = computed(() =>
    withLocalComments(textOf(this.session.document.value?.now.value.outline.program), this.session.lesson.value),
  );
  /** Why that text does not run, whether that was found before the run or in it. */
  readonly problem = computed((): Problem | undefined => {
    const document = this.session.document.value;
    // An edit of the YAML that has an error has not reached the text above.
    if (this.ran.value === undefined || document?.now.value.behind === "outline") return undefined;
    const problem = document?.problem.value ?? this.session.track.value.problem.value;
    return problem?.in_program || problem?.path === "program" ? problem : undefined;
  });
  /** True if a line of the run is the same line of the text. */
  readonly inStep = computed(
    () => !this.problem.value && lineCount(this.text.value) === lineCount(this.ran.value ?? ""),
  );

  /** The line whose times are shown on the timeline. */
  readonly line = computed(() => this.session.place.value.line);
  /** The shared variables that have a lane. */
  readonly lanes = computed(() => this.session.place.value.variables);
  /** The thread that the code follows while the run stands still. */
  readonly thread = signal<number>();
  readonly target = signal<CodeTarget>();
  /** Where the threads stand after the last move, while the reader is their scheduler. */
  readonly scheduled = signal<ThreadLine[]>();
  /** Where each thread is at the playhead. */
  readonly threads = computed((): ThreadLine[] => {
    const { playhead, extent } = this.session.axis;
    const scheduled = this.scheduled.value;
    return scheduled && (playhead.value ?? 0) >= extent.value ? scheduled : this.replayOf().threads.value;
  });
  /** The followed thread, or else one that runs. */
  readonly current = computed((): ThreadLine | undefined => {
    const threads = this.threads.value;
    return (
      threads.find(({ thread }) => thread === this.thread.value) ?? threads.find((one) => statusOf(one) === "runs")
    );
  });
  /** The line whose instructions are shown. */
  readonly listedLine = computed((): number | undefined => this.line.value ?? this.current.value?.line);
  private readonly replays = new WeakMap<Track, Replay>();

  constructor(private readonly session: Session) {
    effect(() => {
      if (session.player.playing.value) this.thread.value = undefined;
    });
  }

  replayOf(track = this.session.track.value): Replay {
    const replay = this.replays.get(track) ?? new Replay(this.session, track);
    this.replays.set(track, replay);
    return replay;
  }

  /** Real CPython runs steps and the built-in lessons' programs, and never any other text. */
  mayRunForReal(track: Track): boolean {
    const { lesson, course } = this.session;
    const program = track.experiment.value?.program;
    const builtIn = ownPartOf(course.value.parts ?? [], lesson.value?.id) ? [] : (lesson.value?.variants ?? []);
    return program === undefined || builtIn.some(({ experiment }) => experiment.program === program);
  }

  /** Takes an edit of the text. The selected line may have moved, and showing it would slow each run. */
  type(text: string): void {
    const { challenge, place, document } = this.session;
    // The edit drops the schedule, so the scheduler has nothing to show.
    if (place.value.panel === "scheduler") this.showPanel(challenge.value && "explore");
    this.session.settle({ line: undefined });
    document.value?.typeProgram(text);
  }

  showPanel(panel: Panel | undefined): void {
    this.session.step(() => this.session.settle({ panel, line: undefined }));
  }

  /** Plays a schedule that the explorer has found, from its start. */
  async watch({ program, python }: Experiment, schedule: string): Promise<void> {
    const { document, player, preferences } = this.session;
    await document.value?.reschedule({ program, python, schedule });
    this.session.act(() => {
      player.frame({});
      player.playing.value = !preferences.reducedMotion.value;
    });
  }

  /** Downloads the text as it has been typed. */
  save(): void {
    const name = this.session.document.value?.now.value.name?.replace(/(\.\w+)?$/, ".py") ?? "program.py";
    saveFile(name, new Blob([this.text.value], { type: "text/x-python" }));
  }

  select(line: number | undefined): void {
    this.session.act(() => this.session.settle({ line }));
  }

  toggleLane(path: string): void {
    const lanes = this.lanes.value ?? [];
    const variables = lanes.includes(path)
      ? lanes.filter((other) => other !== path)
      : [...lanes, path].slice(-maxVariables);
    this.session.act(() => this.session.settle({ variables }));
  }

  /** Shows a place in the code and, if a time is given, pauses there. */
  goTo({ t_ns, thread, line }: { t_ns?: number; thread?: number; line?: number }): void {
    this.session.act(() => {
      if (t_ns !== undefined) this.session.player.seek(t_ns);
      this.thread.value = thread;
      this.target.value = { line };
    });
  }
}

function lineCount(text: string): number {
  return text.trimEnd().split("\n").length;
}
