import { batch, signal } from "@preact/signals";
import { problemOf } from "../../api/reply";
import type { Session } from "../../state/session";
import type { Experiment, Moves, Problem, Standing, ThreadLine, ThreadPosition } from "../../wire";
import { MoveHistory } from "./move-history";

export type Move = keyof Moves;

/** Each thread gets so many turns when all are left to finish. One that polls may never do so. */
const finishingTurns = 60;

/** A program that the reader schedules by hand. The schedule itself is in the document, and so in the link. */
export class Game {
  /** Where things stand after the schedule that is shown. */
  readonly standing = signal<Standing>();
  readonly problem = signal<Problem>();
  /** The thread that the reader last tried to move, if that was not allowed. Each try is a new object. */
  readonly refused = signal<{ thread: number }>();
  readonly busy = signal(false);
  private readonly history = new MoveHistory();
  private known: { key: string; answer: Promise<Standing> } | undefined;
  private queue = Promise.resolve();
  private readonly ended = new AbortController();

  constructor(private readonly session: Session) {}

  /** Finds out where the shown run stands. With `begin`, one that has no schedule is taken to the first choice. */
  follow(begin: boolean): void {
    this.enqueue(async (experiment, standing) => {
      if (begin && !experiment.schedule) await this.show(this.opening(standing));
    });
  }

  move(thread: number, move: Move): void {
    this.enqueue(async (experiment, { position }) => {
      const chosen = position.threads[thread];
      if (!chosen || position.outcome) return;
      if (!chosen.moves) return void (this.refused.value = { thread });
      await this.advance(experiment, position.schedule, chosen.moves[move]);
    });
  }

  /** Lets the threads run on by turns, as one move. A timeout expires only if nothing else can happen. */
  finish(): void {
    this.enqueue(async (experiment, { position: start }) => {
      let position = start;
      for (let turn = 0; turn < finishingTurns && !position.outcome; turn++) {
        const next = nextInTurn(position.threads, position.running);
        if (!next?.moves) break;
        ({ position } = await this.ask({ ...experiment, schedule: next.moves.on }));
      }
      await this.advance(experiment, start.schedule, position.schedule);
    });
  }

  /** Where the moves are not known, as in another person's link, it goes back by whole turns. */
  undo(): void {
    this.enqueue(async (experiment, { position }) => {
      const earlier = this.history.before(experiment, position.schedule) ?? position.previous;
      if (earlier) await this.show(earlier);
    });
  }

  restart(): void {
    this.enqueue(async (experiment) => {
      await this.show(this.opening(await this.ask({ ...experiment, schedule: undefined })));
    });
  }

  close(): void {
    this.ended.abort();
    this.session.program.scheduled.value = undefined;
  }

  /** A challenge begins once its main thread has started all the others. */
  private opening({ position }: Standing): string {
    return (this.session.challenge.value && position.threads[0]?.moves?.on) ?? position.schedule;
  }

  private async advance(experiment: Experiment, from: string, to: string): Promise<void> {
    if (to === from) return;
    this.history.add(experiment, from, to);
    await this.show(to);
  }

  private async show(schedule: string): Promise<void> {
    if (this.ended.signal.aborted) return;
    this.session.act(() => {
      this.refused.value = undefined;
      this.session.player.playing.value = false;
      this.session.axis.showAll();
    });
    await this.session.document.value?.reschedule({ schedule }, true);
  }

  /** Each move starts from where the last one ended, however fast the keys are pressed. */
  private enqueue(action: (experiment: Experiment, standing: Standing) => Promise<void>): void {
    const { track, document } = this.session;
    const queue: Promise<void> = this.queue
      .then(async () => {
        await document.value?.check();
        const experiment = track.value.experiment.value;
        if (!experiment || this.ended.signal.aborted) return;
        const standing = await this.ask(experiment);
        // Back, or an edit, has shown another run meanwhile.
        if (experiment !== track.value.experiment.value) return;
        this.learn(standing);
        await action(experiment, standing);
      })
      .catch((error: unknown) => void (this.problem.value = problemOf(error)))
      .finally(() => (this.busy.value = this.queue !== queue));
    this.queue = queue;
    this.busy.value = true;
  }

  private learn(standing: Standing): void {
    if (this.ended.signal.aborted) return;
    const { threads, running } = standing.position;
    const { program } = this.session;
    batch(() => {
      this.problem.value = undefined;
      if (standing === this.standing.value) return;
      this.standing.value = standing;
      this.refused.value = undefined;
      program.scheduled.value = threads.flatMap((one, id) => (one.state === "ended" ? [] : lineOf(one, id, running)));
      program.thread.value = running < 0 ? undefined : running;
    });
  }

  private ask(experiment: Experiment): Promise<Standing> {
    const { api, challenge } = this.session;
    const url = challenge.value ? `api/position?challenge=${challenge.value.id}` : "api/position";
    const body = JSON.stringify(experiment);
    if (this.known?.key === url + body) return this.known.answer;
    const answer = api.request<Standing>(url, body, this.ended.signal);
    this.known = { key: url + body, answer };
    answer.catch(() => (this.known = undefined));
    return answer;
  }
}

function nextInTurn(threads: ThreadPosition[], running: number): ThreadPosition | undefined {
  const from = Math.max(running, 0);
  const movable = [...threads.slice(from), ...threads.slice(0, from)].filter(({ moves }) => moves);
  return movable.find(({ state }) => state === "ready") ?? movable[0];
}

/** A thread as the code marks it. */
export function lineOf({ name, line, state }: ThreadPosition, thread: number, running: number): ThreadLine {
  return { thread, name, line, state: state === "waiting" ? "blocked" : thread === running ? "running" : "may-run" };
}
