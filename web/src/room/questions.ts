import { computed, signal, type Signal } from "@preact/signals";
import type { Session } from "../state/session";
import type { RoomStatus } from "../wire";

/** How a lesson's question stands in a room. The tally is kept because a server that restarts has lost it. */
export interface VoteState {
  revealed: boolean;
  tally?: number[];
}

/** The questions that have been put, by their lessons' ids. */
export type VoteStates = Partial<Record<string, VoteState>>;

/** Knows which answers a class has seen, so that no vote opens again by accident, and no answer shows early. */
export class Questions {
  readonly standings: Signal<VoteStates>;
  /** The standing of the lesson that is shown. A lesson that was changed before its question was put has none. */
  readonly current = computed((): VoteState | undefined => {
    const { lesson, slide } = this.session.place.value;
    if (lesson === undefined) return undefined;
    const kept = this.standings.value[lesson];
    if (slide === undefined) return kept ?? (this.session.untouched.value ? open : undefined);
    if (slide !== "question") return kept?.revealed ? kept : revealed;
    // An answer that was passed with no vote cast, as in a rehearsal, does not use the question up.
    return !kept || kept.tally?.every((votes) => votes === 0) ? open : kept;
  });

  constructor(
    private readonly session: Session,
    standings: VoteStates,
  ) {
    this.standings = signal(standings);
  }

  /** Notes what each slide does to its question, until the returned function is called. */
  watch(): () => void {
    const onSlide = computed(() => {
      const { lesson, slide } = this.session.place.value;
      return slide === undefined ? undefined : { lesson, standing: this.current.value };
    });
    return onSlide.subscribe((shown) => this.set(shown?.lesson, shown?.standing));
  }

  reveal(): void {
    this.set(this.session.place.value.lesson, revealed);
  }

  reopen(): void {
    this.set(this.session.place.value.lesson, open);
  }

  learn({ poll, tally }: RoomStatus): void {
    if (poll?.revealed && this.standings.value[poll.id]?.revealed) this.set(poll.id, { revealed: true, tally });
  }

  private set(lesson: string | undefined, standing: VoteState | undefined): void {
    const all = this.standings.peek();
    if (lesson === undefined || JSON.stringify(all[lesson]) === JSON.stringify(standing)) return;
    this.standings.value = { ...all, [lesson]: standing };
  }
}

const open: VoteState = { revealed: false };
const revealed: VoteState = { revealed: true };
