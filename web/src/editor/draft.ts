import { batch, computed, signal } from "@preact/signals";
import { Refusal } from "../api/reply";
import type { Experiment, Parsed, Problem } from "../wire";
import { threadNames, type Outline } from "./outline";

/** Reading and writing YAML are the server's work. */
export interface Scribe {
  parse(text: Blob): Promise<Parsed>;
  /** Checks an outline, and writes it with the comments of an earlier text. */
  write(outline: Outline, earlier: string): Promise<Parsed>;
}

/** Both views at one moment. The source is the one that was edited; the other follows once it is found sound. */
interface Snapshot {
  source: "form" | "text";
  outline: Outline;
  text: string;
  inStep?: boolean;
}

const undoDepth = 200;
/** A pause in typing this long has the text checked, and ends a step of undo. */
const pauseMs = 350;
const retryMs = 2000;

function outlineOf(experiment: Experiment): Outline {
  return experiment as unknown as Outline;
}

/** The experiment being edited, with its history. Nothing that was typed is dropped, except by a step that undo reverses. */
export class Draft {
  readonly now = signal<Snapshot>({ source: "form", outline: {}, text: "" });
  /** Why the source is not a sound experiment. */
  readonly problem = signal<Problem>();
  readonly checking = signal(false);
  readonly offline = signal(false);
  fileName = "experiment.yaml";
  onChange: (experiment: Experiment) => void = () => undefined;

  private readonly past = signal<readonly Snapshot[]>([]);
  private readonly future = signal<readonly Snapshot[]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);

  private sound: Snapshot | undefined;
  /** As JSON: the experiment that the page shows, then those that it has been asked to show. */
  private shown: string[] = [];
  private turn = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private typing = false;

  constructor(private readonly scribe: Scribe) {}

  /** Takes up what the page now shows, unless that came from here. */
  follow(experiment: Experiment): void {
    const json = JSON.stringify(experiment);
    const echo = this.shown.indexOf(json);
    const isFirst = this.shown.length === 0;
    this.shown = echo < 0 ? [json] : this.shown.slice(echo);
    if (echo >= 0) return;
    const outline = outlineOf(experiment);
    const { outline: before, text } = this.now.value;
    // Comments are kept through a change of settings, but not carried into another experiment.
    const isRelated = threadNames(before).join() === threadNames(outline).join();
    if (!isFirst) this.remember();
    this.become({ source: "form", outline, text: isRelated ? text : "" });
  }

  edit(change: (outline: Outline) => Outline): void {
    const { outline, text } = this.now.value;
    this.remember();
    this.become({ source: "form", outline: change(outline), text });
  }

  type(text: string): void {
    if (!this.typing) this.remember();
    this.become({ source: "text", outline: this.now.value.outline, text }, pauseMs);
    this.typing = true;
  }

  /** Opens a file, even a faulty one if it can be mended here. Rejects, and changes nothing, if it cannot. */
  async open(file: File): Promise<void> {
    const parsed = await this.scribe.parse(file).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.problem.line)) throw error;
    });
    const text = await file.text();
    this.fileName = file.name.replace(/(\.(ya?ml|json|txt))?$/i, ".yaml");
    this.remember();
    // The server reads UTF-16 too, which comes out garbled here.
    this.become({
      source: "text",
      outline: this.now.value.outline,
      text: parsed && text.includes("\0") ? parsed.yaml : text,
    });
  }

  /** Goes back to the last sound experiment. */
  revert(): void {
    this.remember();
    this.become(this.sound ?? this.now.value);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    const snapshot = from.value.at(-1);
    if (!snapshot) return;
    to.value = [...to.value, this.now.value];
    from.value = from.value.slice(0, -1);
    this.become(snapshot);
  }

  private remember(): void {
    this.past.value = [...this.past.value.slice(-undoDepth), this.now.value];
    this.future.value = [];
  }

  private become(snapshot: Snapshot, delayMs = 0): void {
    const turn = ++this.turn;
    this.typing = false;
    batch(() => {
      // A problem has a place in one view only.
      if (snapshot.inStep || snapshot.source !== this.now.value.source) this.problem.value = undefined;
      this.now.value = snapshot;
      this.checking.value = true;
    });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(snapshot, turn), delayMs);
  }

  private async check(snapshot: Snapshot, turn: number): Promise<void> {
    this.typing = false;
    const { source, outline, text } = snapshot;
    const asked =
      source === "text"
        ? this.scribe.parse(new Blob([text]))
        : this.scribe.write(outline, text.includes("#") ? text : "");
    const answer = await asked.catch((error: unknown) => (error instanceof Refusal ? error : undefined));
    if (turn !== this.turn) return;
    batch(() => {
      this.offline.value = !answer;
      if (!answer) return void (this.timer = setTimeout(() => void this.check(snapshot, turn), retryMs));
      this.checking.value = false;
      this.problem.value = answer instanceof Refusal ? answer.problem : undefined;
      if (!(answer instanceof Refusal)) this.accept(snapshot, answer);
    });
  }

  private accept(snapshot: Snapshot, { experiment, yaml }: Parsed): void {
    const follower = snapshot.source === "text" ? { outline: outlineOf(experiment) } : { text: yaml };
    this.now.value = this.sound = { ...snapshot, ...follower, inStep: true };
    const json = JSON.stringify(experiment);
    if (json === this.shown.at(-1)) return;
    this.shown.push(json);
    this.onChange(experiment);
  }
}
