import { computed, effect, signal, untracked } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Socket } from "../api/socket";
import { formatAddress, parseAddress, type Address } from "../state/address";
import type { Session } from "../state/session";
import { shownAddress } from "../state/shown-address";
import { newId, sharedByTabs, stored } from "../state/storage";
import type { RoomAddress, RoomMessage, RoomRequest } from "../wire";
import { Follower } from "./follower";
import { Presenter } from "./presenter";
import { Questions, type VoteStates } from "./questions";

/** As long as the server keeps a room without its presenter. Next week's class gets a new one. */
const lifetimeMs = 3 * 60 * 60 * 1000;
const renewalMs = 60 * 1000;

/** What the presenter's browser keeps of its room, so that a reload or a new tab goes on with the class. */
interface Held {
  room: RoomAddress;
  /** The one page that leads the room. */
  leader: string;
  /** What that page showed, and when. */
  address: string;
  savedAt: number;
  standings: VoteStates;
  ended?: boolean;
}

/** This page's part in a room: a follower's if its address names one, or else perhaps the presenter's. */
export class Classroom {
  readonly follower: Follower | undefined;
  readonly presenter = signal<Presenter>();
  /** A room of this browser's that this page could lead, but does not. */
  readonly unled = computed(() => {
    const held = this.held.value;
    return this.considered.value && held && !held.ended && !this.presenter.value ? held.room : undefined;
  });
  private readonly held = sharedByTabs<Held | null>("room", null);
  private readonly page = newId();
  private readonly considered = signal(false);
  private stopLeading: (() => void) | undefined;
  private ending: Socket<RoomRequest, RoomMessage> | undefined;

  /** Opened is the address with which the page was loaded. */
  constructor(
    private readonly session: Session,
    opened: Address,
  ) {
    if (opened.room) this.follower = new Follower(session, opened.room);
    if (opened.room || opened.embed) return;
    const entitled = computed(() => !!session.about.value?.shared && session.about.value.presenter);
    const stopWaiting = effect(() => {
      if (!entitled.value) return;
      queueMicrotask(() => {
        stopWaiting();
        void this.consider(opened).finally(() => (this.considered.value = true));
      });
    });
    this.held.subscribe((held) => {
      if (held?.leader !== this.page) this.stopLeading?.();
    });
  }

  async open(): Promise<void> {
    const room = await this.session.api.openRoom();
    this.ending?.close();
    this.held.value = { room, leader: this.page, address: "", savedAt: Date.now(), standings: {} };
    this.lead();
  }

  /** Leads the room from this page, and from where the class stands. */
  async takeOver(): Promise<void> {
    const address = this.held.value?.address;
    if (address) await this.session.go(parseAddress(address));
    this.lead();
  }

  end(): void {
    this.presenter.value?.socket.send({ end: true });
    this.stopLeading?.();
    this.keep({ ended: true, address: "", standings: {} });
    this.keepEnded();
  }

  /** Resumes the room, unless another tab has it, or this one was opened on a recording that may be private. */
  private async consider(opened: Address): Promise<void> {
    if (Date.now() - (this.held.value?.savedAt ?? 0) > lifetimeMs) this.held.value = null;
    const held = this.held.value;
    if (!held || held.ended) {
      this.keepEnded();
      return;
    }
    if (held.leader !== lastLeader().value) {
      const room = await this.session.api.request<RoomAddress>(`api/rooms/${held.room.id}`).catch(() => undefined);
      if (!room || room.phase === "live" || opened.subjects?.some((subject) => "recording" in subject)) return;
    }
    if (formatAddress(opened) === "") await this.takeOver();
    else this.lead();
  }

  private lead(): void {
    const { session } = this;
    const held = this.held.value;
    if (!held || held.ended || this.presenter.value) return;
    lastLeader().value = this.page;
    this.keep({ leader: this.page });
    const questions = new Questions(session, held.standings);
    const presenter = new Presenter(session, held.room, questions);
    const save = () => {
      if (!session.main.source.value) return;
      this.keep({ address: formatAddress(shownAddress(session)), standings: questions.standings.value });
    };
    // The view changes too often to be saved each time.
    const landmarks = computed(() => [session.place.value, session.runList.saved(), questions.standings.value]);
    const stopSaving = landmarks.subscribe(() => untracked(save));
    const renewal = setInterval(save, renewalMs);
    addEventListener("pagehide", save);
    this.presenter.value = presenter;
    this.stopLeading = () => {
      this.presenter.value = this.stopLeading = undefined;
      stopSaving();
      clearInterval(renewal);
      removeEventListener("pagehide", save);
      presenter.close();
    };
  }

  private keep(change: Partial<Held>): void {
    const held = this.held.peek();
    if (held) this.held.value = { ...held, ...change, savedAt: Date.now() };
  }

  /** Ends the room on every connection, since the server may have missed that, or have restarted since. */
  private keepEnded(): void {
    const room = this.held.value?.room;
    if (!room) return;
    const greeting = () => ({ secret: this.session.api.secret, end: true });
    this.ending = new Socket(room.socket, { greeting, receive: () => undefined });
  }
}

/** The last page that led a room in this tab. */
function lastLeader() {
  return stored("sessionStorage", "leader", "");
}

export const ClassroomContext = createContext<Classroom | undefined>(undefined);

export function useClassroom(): Classroom {
  const classroom = useContext(ClassroomContext);
  if (!classroom) throw new Error("useClassroom needs a ClassroomContext above it");
  return classroom;
}
