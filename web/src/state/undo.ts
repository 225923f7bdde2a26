import { batch, computed, signal, type Signal } from "@preact/signals";

const depth = 200;

/** The earlier and later states of something that is edited. */
export class UndoHistory<T> {
  private readonly past = signal<readonly [T][]>([]);
  private readonly future = signal<readonly [T][]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);

  constructor(
    private readonly current: () => T,
    private readonly restore: (state: T) => void,
  ) {}

  /** Call this before a change that undo is to reverse. */
  remember(): void {
    this.past.value = [...this.past.value.slice(-depth), [this.current()]];
    this.future.value = [];
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  // Each state is kept in a list of one, because undefined is a state too.
  private travel(from: Signal<readonly [T][]>, to: Signal<readonly [T][]>): void {
    const last = from.value.at(-1);
    if (!last) return;
    batch(() => {
      to.value = [...to.value, [this.current()]];
      from.value = from.value.slice(0, -1);
      this.restore(last[0]);
    });
  }
}
