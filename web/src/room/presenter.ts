import { computed, effect, signal, untracked } from "@preact/signals";
import { Socket } from "../api/socket";
import { formatAddress, type Address } from "../state/address";
import { ownPartOf, packCourse } from "../state/course";
import type { Session } from "../state/session";
import { shownAddress } from "../state/shown-address";
import { throttle } from "../throttle";
import type { Problem, RoomAddress, RoomMessage, RoomRequest, RoomStatus } from "../wire";
import type { Questions } from "./questions";
import type { Shown } from "./shown";

const publishMs = 40;
/** Followers play by themselves, so a playing run needs only a correction now and then. */
const correctionMs = 3000;

/** Keeps a room showing what this page shows. */
export class Presenter {
  readonly status = signal<RoomStatus>();
  readonly problem = signal<Problem>();
  readonly socket: Socket<RoomRequest, RoomMessage>;
  private readonly stops: (() => void)[];
  /** Of the course, followers get only the lecturer's own lesson that is shown, which no server has. */
  private readonly ownLesson = computed(() => {
    const own = ownPartOf(this.session.course.value.parts ?? [], this.session.lesson.value?.id);
    return own && packCourse([own]);
  });
  private last = { course: "", at: 0 };

  constructor(
    private readonly session: Session,
    readonly room: RoomAddress,
    readonly questions: Questions,
  ) {
    this.socket = new Socket(room.socket, {
      greeting: () => ({ secret: session.api.secret, ...this.request() }),
      receive: (message) => {
        this.problem.value = message.type === "error" ? message : undefined;
        if (message.type !== "status") return;
        this.status.value = message;
        questions.learn(message);
      },
    });
    const publishSoon = throttle(publishMs, () => untracked(() => this.publish()));
    const stopPublishing = effect(() => {
      this.request();
      publishSoon();
    });
    this.stops = [stopPublishing, questions.watch()];
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.socket.close();
  }

  private publish(): void {
    const { session } = this;
    const { playing, speed } = session.player;
    const course = JSON.stringify([
      { ...shownAddress(session), view: 0, playhead: 0, speed: 0 },
      speed.value.toPrecision(3),
      session.acts.value,
      this.questions.current.value,
    ]);
    const now = performance.now();
    if (playing.value && course === this.last.course && now < this.last.at + correctionMs) return;
    this.last = { course: playing.value ? course : "", at: now };
    this.socket.send(this.request());
  }

  /** Says nothing until the page shows something, so that a reload leaves the room as it was. */
  private request(): RoomRequest {
    const { session } = this;
    const { player } = session;
    if (!session.main.source.value) return {};
    const scene: Shown = {
      address: formatAddress(this.shown()),
      pace: player.pace.value,
      speed: player.speed.value,
    };
    const [lesson, standing] = [session.lesson.value, this.questions.current.value];
    if (!lesson || !standing) return { scene, poll: { id: "", choices: 0 } };
    const { revealed, tally } = standing;
    return { scene, poll: { id: lesson.id, choices: lesson.question.choices.length, revealed }, tally };
  }

  /** A lesson's title, words and picture all tell its answer, so until that is revealed followers show its question. */
  private shown(): Address {
    const own = { part: undefined, tab: undefined, sweep: undefined, alone: undefined, welcome: undefined };
    const address = { ...shownAddress(this.session), ...own, course: this.ownLesson.value };
    const standing = this.questions.current.value;
    if (!standing) return { ...address, lesson: undefined };
    return standing.revealed ? address : { ...address, slide: "question", title: undefined, caption: undefined };
  }
}
