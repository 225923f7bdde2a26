// What threads share: counters, objects, locks, queues, the heap and signals.
import { count, duration, ifMeasured } from "../format";
import { t } from "../i18n";
import type { CellMoment, HeapMoment, LockMoment, QueueMoment } from "../wire";
import { Gauge, Panel, Row, ThreadName } from "./parts";

export function Cells({ kind, cells }: { kind: "counters" | "objects"; cells: CellMoment[] }) {
  if (cells.length === 0) return null;
  return (
    <Panel kind={kind} title={t.explain[kind]}>
      {cells.map((cell) => (
        <div key={cell.name}>
          <Row name={<code>{cell.name}</code>}>
            {cell.freed && <span class="badge bad">{t.explain.freed}</span>}
            {cell.expected !== undefined && cell.value !== cell.expected && (
              <span class="badge bad">{t.explain.shouldBe(count(cell.expected))}</span>
            )}
            {cell.value === undefined && <span class="muted small">{t.explain.knownAtEnd}</span>}
            <b class="explain-big">{ifMeasured(cell.value, count)}</b>
          </Row>
          <p class="explain-copies">
            {cell.copies.map((copy) => (
              <span key={copy.thread} class={copy.value === cell.value ? "badge" : "badge warn"}>
                {t.explain.hasRead(copy.thread, count(copy.value))}
              </span>
            ))}
          </p>
        </div>
      ))}
    </Panel>
  );
}

export function Locks({ locks }: { locks: LockMoment[] }) {
  if (locks.length === 0) return null;
  const waiters = ({ waiters: names, waiter_count: all }: LockMoment) =>
    all > 3 ? `${names.slice(0, 2).join(", ")} ${t.explain.more(count(all - 2))}` : names.join(", ");
  return (
    <Panel kind="locks" title={t.explain.locks}>
      {locks.map((lock) => (
        <div key={lock.name}>
          <Row
            name={
              <>
                <code>{lock.name}</code> {lock.native && t.explain.mutex}
              </>
            }
          >
            {lock.owner === undefined ? <span class="muted">{t.explain.free}</span> : <ThreadName name={lock.owner} />}
          </Row>
          <p class="explain-copies">
            {lock.waiter_count > 0 && <span class="badge warn">{t.explain.awaitedBy(waiters(lock))}</span>}
          </p>
        </div>
      ))}
    </Panel>
  );
}

export function Queues({ queues }: { queues: QueueMoment[] }) {
  if (queues.length === 0) return null;
  return (
    <Panel kind="queues" title={t.explain.queues}>
      {queues.map(({ name, depth, capacity }) => (
        <Row key={name} name={<code>{name}</code>}>
          {capacity > 0 && <Gauge share={depth / capacity} />}
          <b class="explain-figure">{capacity > 0 ? `${count(depth)} / ${count(capacity)}` : count(depth)}</b>
        </Row>
      ))}
    </Panel>
  );
}

export function Heap({ heap, named }: { heap: HeapMoment; named: boolean }) {
  const { objects } = heap;
  return (
    <Panel kind="heap" title={named ? t.explain.heapOf(heap.interpreter) : t.explain.heap}>
      <Row name={t.explain.kept}>{ifMeasured(objects.kept, count)}</Row>
      <Row name={t.explain.freedAtOnce}>{ifMeasured(objects.freed_at_once, count)}</Row>
      <Row name={t.explain.garbage}>{ifMeasured(objects.garbage, count)}</Row>
      <Row name={t.explain.collected}>{count(objects.collected)}</Row>
      <Row name={t.explain.collector}>
        {heap.collector === undefined ? (
          <span class="muted">{t.explain.nobody}</span>
        ) : (
          <ThreadName name={heap.collector} />
        )}
      </Row>
    </Panel>
  );
}

export function Signals({ waits }: { waits: number[] }) {
  return (
    <Panel kind="signals" title={t.explain.signals}>
      {waits.length === 0 && <p class="muted">{t.explain.noSignal}</p>}
      {waits.map((wait, n) => (
        <p key={n}>
          <span class="badge bad">{t.explain.pending(duration(wait))}</span>
        </p>
      ))}
    </Panel>
  );
}
