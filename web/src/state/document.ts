import { batch, signal, type Signal } from "@preact/signals";
import { problemOf, Refusal } from "../api/reply";
import { put, unscheduled, type Outline } from "./outline";
import type { Parsed, Problem, Step } from "../wire";
import { newId } from "./storage";
import { UndoHistory } from "./undo";

/** The contents of a document at one moment. */
export interface Revision {
  /** The name of the file that it came from. */
  name?: string;
  text: string;
  /** The values as the form and the controls hold them, sound or not. */
  outline: Outline;
  /** Which of the two lacks the last edit. The outline stays behind for as long as the text has an error. */
  behind?: "text" | "outline";
  /** Set once the server has found the revision sound. */
  parsed?: Parsed;
}

export interface SoundRevision extends Revision {
  parsed: Parsed;
}

/** What the browser's history keeps of a document. */
export interface SavedDocument {
  id: string;
  /** The name and text of what ran. */
  name?: string;
  text: string;
  /** A later revision, which has not run. */
  draft?: Revision;
  setAside: RunDocument["setAside"];
}

/** What a document needs from the page. Only the server knows the language of the text. */
export interface DocumentHost {
  read(text: string): Promise<Parsed>;
  /** Checks an outline, and writes it over an earlier text. A refusal has the new text too. */
  write(outline: Outline, earlier: string): Promise<Parsed>;
  /** Runs a sound revision. It calls commit once the history has recorded what ran before. */
  run(document: RunDocument, parsed: Parsed, commit: () => void): void;
}

/** A pause in typing this long has the text checked, and ends a step of undo. */
const pauseMs = 350;
/** A program runs at each key, so its pause can be longer. Keys in quick succession wait a moment for each other. */
const programPauseMs = 1000;
const keyMs = 60;
const retryMs = 1000;

export function soundRevision(parsed: Parsed, text = parsed.yaml, name?: string): SoundRevision {
  return { name, text, outline: parsed.experiment as unknown as Outline, parsed };
}

/**
 * The source of one run: its text, its name and its undo history. The form, the text area and
 * the controls are views of it. Nothing that was typed is dropped, except by a step that undo reverses.
 */
export class RunDocument {
  readonly now: Signal<Revision>;
  /** The last sound revision, which is the one on the timeline. */
  readonly ran: Signal<SoundRevision>;
  /** Why the document does not run as it is now. */
  readonly problem = signal<Problem>();
  readonly checking = signal(false);
  /** Why the server has not checked the document yet. It will be asked again. */
  readonly delay = signal<Problem>();
  readonly history = new UndoHistory<Revision>(
    () => this.now.value,
    (revision) => this.become(revision),
  );
  /** The steps that the controls took from a thread, by its name and kind of work, so that they can be given back. */
  setAside: Partial<Record<string, Step[]>> = {};
  /** True while a program is typed without a pause, or scheduled move by move. Back then undoes it all at once. */
  amending = false;

  private asked: Promise<void> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private typing = false;
  private lastKey: number | undefined;
  private turn = 0;

  constructor(
    private readonly host: DocumentHost,
    first: SoundRevision,
    readonly id = newId(),
  ) {
    this.now = signal(first);
    this.ran = signal(first);
  }

  /** Changes the outline, and resolves once that is checked. It refuses, with false, to overwrite a faulty text. */
  edit(change: (outline: Outline) => Outline): Promise<boolean> {
    return this.revise((before) => {
      const after = change(before);
      return after.schedule === before.schedule ? unscheduled(after) : after;
    }, false);
  }

  /** Sets the schedule, and what it was chosen for. If it `amends` the last change, undo and Back reverse both. */
  reschedule(values: Outline, amends = false): Promise<boolean> {
    const change = (outline: Outline) =>
      Object.entries(values).reduce((changed, [key, value]) => put(changed, [key], value), outline);
    return this.revise(change, amends);
  }

  private async revise(change: (outline: Outline) => Outline, amends: boolean): Promise<boolean> {
    if (this.now.value.behind === "outline") await this.check();
    const { name, text, outline, behind } = this.now.value;
    if (behind === "outline") return false;
    if (!amends) this.history.remember();
    this.become({ name, text, outline: change(outline), behind: "text" });
    this.amending = amends;
    await this.check();
    return true;
  }

  type(text: string): void {
    const { name, outline } = this.now.value;
    if (!this.typing) this.history.remember();
    this.become({ name, text, outline, behind: "outline" }, pauseMs);
    this.typing = true;
  }

  /** Replaces the Python program. Like any edit of the outline, it never overwrites a faulty text. */
  typeProgram(program: string): void {
    const { name, text, outline, behind } = this.now.value;
    if (behind === "outline") return;
    const sinceMs = Date.now() - (this.lastKey ?? -Infinity);
    const goesOn = sinceMs < programPauseMs;
    const amending = goesOn && this.amending;
    if (!goesOn) this.history.remember();
    this.become({ name, text, outline: put(unscheduled(outline), ["program"], program), behind: "text" }, keyMs);
    this.lastKey = Date.now();
    this.amending = amending;
    if (sinceMs >= keyMs) void this.check();
  }

  /** Takes the name and text of a file, even a faulty one. */
  load(name: string, text: string): void {
    this.history.remember();
    this.become({ name, text, outline: this.now.value.outline, behind: "outline" });
  }

  /** Goes back to what ran. */
  revert(): void {
    this.history.remember();
    this.become(this.ran.value);
  }

  /** Checks the last edit now, if that is still to do. Resolves when the server has answered, or failed to. */
  check(): Promise<void> {
    if (this.checking.value) this.asked ??= this.ask();
    return this.asked ?? Promise.resolve();
  }

  saved(): SavedDocument {
    const { name, text } = this.ran.value;
    const now = this.now.value;
    return { id: this.id, name, text, draft: now.parsed ? undefined : now, setAside: this.setAside };
  }

  /** Returns to a saved state, whose text has been parsed. Showing its run is left to the caller. */
  restore({ name, text, draft, setAside }: SavedDocument, parsed: Parsed): void {
    const ran = soundRevision(parsed, text, name);
    const [before, after] = [this.now.value, draft ?? ran];
    if (before.behind ?? (before.text !== after.text || before.name !== after.name)) this.history.remember();
    this.setAside = setAside;
    this.ran.value = ran;
    this.become(after);
  }

  private become(revision: Revision, delayMs = 0): void {
    this.turn++;
    this.typing = this.amending = false;
    this.asked = this.lastKey = undefined;
    clearTimeout(this.timer);
    if (revision.parsed) {
      this.accept({ ...revision, parsed: revision.parsed });
      return;
    }
    batch(() => {
      this.now.value = revision;
      this.checking.value = true;
    });
    this.timer = setTimeout(() => void this.check(), delayMs);
  }

  private async ask(): Promise<void> {
    const { turn } = this;
    const revision = this.now.value;
    const { text, outline, behind } = revision;
    this.typing = false;
    try {
      const parsed = await (behind === "text" ? this.host.write(outline, text) : this.host.read(text));
      if (turn !== this.turn) return;
      // The form keeps its values as they were typed, in the order in which they were added.
      if (behind === "text") this.accept({ ...soundRevision(parsed, parsed.yaml, revision.name), outline });
      else this.accept(soundRevision(parsed, text, revision.name));
    } catch (error) {
      if (turn !== this.turn) return;
      if (error instanceof Refusal && error.problem.code !== "busy") this.reject(revision, error.problem);
      else this.postpone(problemOf(error));
    }
  }

  private accept(revision: SoundRevision): void {
    batch(() => {
      this.now.value = revision;
      this.conclude(undefined);
      if (revision.parsed === this.ran.value.parsed) return;
      this.host.run(this, revision.parsed, () => (this.ran.value = revision));
      this.amending = this.lastKey !== undefined;
    });
  }

  private reject(revision: Revision, problem: Problem): void {
    batch(() => {
      if (problem.yaml) this.now.value = { ...revision, text: problem.yaml, behind: undefined };
      this.conclude(problem);
    });
  }

  private conclude(problem: Problem | undefined): void {
    this.problem.value = problem;
    this.checking.value = false;
    this.delay.value = undefined;
  }

  private postpone(delay: Problem): void {
    this.delay.value = delay;
    this.asked = undefined;
    this.timer = setTimeout(() => void this.check(), retryMs);
  }
}
