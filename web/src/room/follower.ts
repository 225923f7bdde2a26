import { batch, computed, effect, signal } from "@preact/signals";
import { Socket } from "../api/socket";
import { parseAddress } from "../state/address";
import type { Session } from "../state/session";
import { newId, sharedByTabs, stored } from "../state/storage";
import type { Problem, Phase, RoomMessage, RoomRequest, RoomStatus, Vote } from "../wire";
import type { Shown } from "./shown";

/** A phone's connection can die with no sign. A vote that goes unanswered this long is sent on a new one. */
const answerMs = 4000;

/** What a student chose, and what the room is known to have of it. */
export interface OwnVote extends Vote {
  counted?: number;
}

/** Shows what a room's presenter shows, until the reader does something of their own. */
export class Follower {
  readonly following = signal(true);
  readonly status = signal<RoomStatus>();
  readonly problem = signal<Problem>();
  /** A server that has restarted takes an ended room for one that is yet to open. */
  readonly phase = computed((): Phase => (this.ended.value ? "ended" : (this.status.value?.phase ?? "waiting")));
  readonly socket: Socket<RoomRequest, RoomMessage>;
  /** The latest is last. */
  private readonly ballots;
  private readonly ended;
  private latest: { shown: Shown; since: number } | undefined;
  private unanswered: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly room: string,
  ) {
    const id = room.toUpperCase();
    const voter = stored("localStorage", "voter", newId()).value;
    this.ballots = sharedByTabs<OwnVote[]>(`ballots.${id}`, []);
    this.ended = sharedByTabs(`ended.${id}`, false);
    // A proxy chooses the copy of the server by the id as it is spelled.
    this.socket = new Socket(`api/rooms/${encodeURIComponent(id)}/ws`, {
      greeting: () => ({ voter, vote: voteOf(this.ballot(session.withheld.value) ?? this.ballots.value.at(-1)) }),
      receive: (message) => this.receive(message),
    });
    session.acts.subscribe((acts) => {
      if (acts > 0) this.following.value = false;
    });
    // On their own, a student has the whole lesson as soon as its vote is over.
    effect(() => {
      const { slide, alone } = session.place.value;
      if (!this.following.value && slide === "question" && !alone) session.settle({ slide: undefined });
    });
  }

  rejoin(): void {
    this.following.value = true;
    this.show();
  }

  ballot(poll: string | undefined): OwnVote | undefined {
    return this.ballots.value.find((ballot) => ballot.poll === poll);
  }

  vote(poll: string, choice: number): void {
    this.keep({ ...this.ballot(poll), poll, choice });
    this.socket.send({ vote: { poll, choice } });
    this.unanswered ??= window.setTimeout(() => {
      this.unanswered = undefined;
      this.socket.reconnect();
    }, answerMs);
  }

  private keep(ballot: OwnVote): void {
    this.ballots.value = [...this.ballots.value.filter(({ poll }) => poll !== ballot.poll), ballot];
  }

  private receive(message: RoomMessage): void {
    clearTimeout(this.unanswered);
    this.unanswered = undefined;
    this.problem.value = message.type === "error" ? message : undefined;
    if (message.type === "status") batch(() => this.learn(message));
    if (message.type !== "scene") return;
    this.latest = { shown: message.scene as Shown, since: performance.now() - message.age_ms };
    if (this.following.value) this.show();
  }

  private learn(status: RoomStatus): void {
    const { phase, poll, choice: counted } = status;
    this.status.value = status;
    // Until the presenter is back after a restart, the class stands as it did.
    if (phase === "waiting") return;
    this.ended.value = phase === "ended";
    this.session.withheld.value = poll?.revealed ? undefined : poll?.id;
    const ballot = this.ballot(poll?.id);
    // A result that has outlasted a restart no longer says whose votes it has.
    if (!poll || !ballot || (poll.revealed && counted === undefined)) return;
    if (counted !== ballot.counted) this.keep({ ...ballot, counted });
    if (counted !== ballot.choice && !poll.revealed) this.vote(poll.id, ballot.choice);
  }

  private show(): void {
    if (!this.latest) return;
    const { shown, since } = this.latest;
    const { axis, player } = this.session;
    void this.session.open({ ...parseAddress(shown.address), room: this.room }, () => {
      player.pace.value = shown.pace;
      if (player.playing.value)
        axis.playhead.value = (axis.playhead.value ?? 0) + shown.speed * (performance.now() - since) * 1e6;
    });
  }
}

function voteOf(ballot: OwnVote | undefined): Vote | undefined {
  return ballot && { poll: ballot.poll, choice: ballot.choice };
}
