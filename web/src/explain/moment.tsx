import "./explain.css";
import { localized, t } from "../i18n";
import type { Moment as State } from "../wire";
import { useMoment } from "./use-moment";
import { GILs } from "./gil";
import { Cells, Heap, Locks, Queues, Signals } from "./shared";
import { Bytecode, Cores, Threads } from "./threads";

interface Props {
  runUrl: string;
  timeNs: number;
}

/** One sentence on why things stand as they do. */
export function Why({ runUrl, timeNs }: Props) {
  const { moment, stale } = useMoment(runUrl, timeNs);
  return (
    <p class="explain-why" aria-live="polite">
      {stale ? t.explain.unavailable : moment && localized(moment.why)}
    </p>
  );
}

/**
 * How things stand at a time. A run's own things, such as its counters, come
 * first. If `compact`, they are all that is shown, unless it has none.
 */
export function Moment({ runUrl, timeNs, compact }: Props & { compact?: boolean }) {
  const { moment, stale } = useMoment(runUrl, timeNs);
  if (!moment) return stale ? <p class="muted">{t.explain.unavailable}</p> : null;
  const brief = compact && hasOwnThings(moment);
  return (
    <div class={`explain${compact ? " explain-compact" : ""}`} data-t-ns={moment.t_ns} aria-busy={stale}>
      <OwnThings moment={moment} />
      {!brief && <GILs moment={moment} />}
      {!brief && <Cores cores={moment.cores} />}
      {!compact && <Threads moment={moment} />}
    </div>
  );
}

const maxListings = 2;

function listings(moment: State) {
  return moment.threads.filter((thread) => thread.instructions.length > 0).slice(0, maxListings);
}

function hasOwnThings(moment: State): boolean {
  const { counters, objects, locks, queues, heaps } = moment;
  return (
    moment.signalled || [listings(moment), counters, objects, locks, queues, heaps].some((list) => list.length > 0)
  );
}

function OwnThings({ moment }: { moment: State }) {
  return (
    <>
      {listings(moment).map((thread) => (
        <Bytecode key={thread.name} thread={thread} />
      ))}
      <Cells kind="counters" cells={moment.counters} />
      <Cells kind="objects" cells={moment.objects} />
      <Locks locks={moment.locks} />
      <Queues queues={moment.queues} />
      {moment.heaps.map((heap) => (
        <Heap key={heap.interpreter} heap={heap} named={moment.interpreters > 1} />
      ))}
      {moment.signalled && <Signals waits={moment.signals_ns} />}
    </>
  );
}
