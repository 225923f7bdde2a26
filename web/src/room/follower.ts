import { signal } from "@preact/signals";
import { Socket } from "../api/socket";
import { parseAddress } from "../state/address";
import type { Session } from "../state/session";
import { stored } from "../state/storage";
import type { RoomMessage, RoomRequest, RoomStatus, Vote } from "../wire";
import type { Shown } from "./scene";

/** Shows what a room's presenter shows, until the reader does something of their own. */
export class Follower {
  readonly following = signal(true);
  readonly status = signal<RoomStatus>();
  readonly problem = signal<string>();
  readonly ballot;
  readonly socket: Socket<RoomRequest, RoomMessage>;
  private latest: { shown: Shown; since: number } | undefined;

  constructor(
    private readonly session: Session,
    private readonly room: string,
  ) {
    const voter = stored("localStorage", "voter", crypto.getRandomValues(new Uint32Array(3)).join("-")).value;
    this.ballot = stored<Vote | null>("sessionStorage", `ballot.${room}`, null);
    // A proxy chooses the copy of the server by the id as it is spelled.
    this.socket = new Socket(`api/rooms/${encodeURIComponent(room.toUpperCase())}/ws`, {
      greeting: () => ({ voter, vote: this.ballot.value ?? undefined }),
      receive: (message) => this.receive(message),
    });
    session.acts.subscribe((acts) => {
      if (acts > 0) this.following.value = false;
    });
  }

  rejoin(): void {
    this.following.value = true;
    this.show();
  }

  vote(poll: string, choice: number): void {
    this.ballot.value = { poll, choice };
    this.socket.send({ vote: this.ballot.value });
  }

  private receive(message: RoomMessage): void {
    this.problem.value = message.type === "error" ? message.message : undefined;
    if (message.type === "status") this.learn(message);
    if (message.type !== "scene") return;
    this.latest = { shown: message.scene as Shown, since: performance.now() - message.age_ms };
    if (this.following.value) this.show();
  }

  /** A question that is put again has lost its votes, while this page still shows its own. */
  private learn(status: RoomStatus): void {
    const vote = this.ballot.value;
    const open = (status?: RoomStatus) => status?.poll?.id === vote?.poll && !status?.poll?.revealed;
    if (vote && open(status) && !open(this.status.value)) this.socket.send({ vote });
    this.status.value = status;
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
