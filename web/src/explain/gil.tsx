import { count, duration, ifMeasured } from "../format";
import { t } from "../i18n";
import type { GILMoment, Moment } from "../wire";
import { Gauge, More, Panel, Row, ThreadName } from "./parts";

const maxWaiters = 4;
const maxPanels = 2;

/** Each GIL in full or, if there are many, only their holders. */
export function GILs({ moment }: { moment: Moment }) {
  const gils = moment.gils.filter((gil) => gil.protocol !== "none");
  if (gils.length > maxPanels) {
    return (
      <Panel kind="gil" title={t.explain.gils}>
        {gils.map((gil) => (
          <Row key={gil.interpreter} name={gil.interpreter}>
            <Holder gil={gil} />
          </Row>
        ))}
        <More shown={gils.length} of={moment.interpreters} />
      </Panel>
    );
  }
  // Room is kept for as many waiters as there can be, so that nothing jumps while the run plays.
  const room = Math.min(Math.max(moment.thread_count - gils.length, 1), maxWaiters);
  return gils.map((gil) => (
    <Panel key={gil.interpreter} kind="gil" title={gils.length > 1 ? t.explain.gilOf(gil.interpreter) : t.explain.gil}>
      <Row name={t.explain.holder}>
        <Holder gil={gil} />
      </Row>
      {gil.protocol === "tick" ? moment.origin === "simulated" && <Ticker gil={gil} /> : <Timer gil={gil} />}
      <Waiters gil={gil} room={room} />
    </Panel>
  ));
}

function Holder({ gil }: { gil: GILMoment }) {
  if (gil.holder === undefined) return <span class="muted">{t.explain.free}</span>;
  return (
    <>
      <ThreadName class="explain-holder" name={gil.holder} />{" "}
      <span class="muted">{t.explain.heldFor(duration(gil.held_ns))}</span>
    </>
  );
}

function Ticker({ gil }: { gil: GILMoment }) {
  return (
    <Row name={t.explain.ticker}>
      <Gauge share={(gil.ticker ?? 0) / Math.max(gil.interval, 1)} />
      <span class="explain-figure explain-ticker" title={gil.estimated ? t.explain.estimated : undefined}>
        {gil.ticker === undefined ? "–" : `${gil.estimated ? "≈ " : ""}${count(gil.ticker)}`}
      </span>
    </Row>
  );
}

/** Each waiter has a timer. The one that counts is the first to run out. */
function Timer({ gil }: { gil: GILMoment }) {
  const left = gil.timer_ns;
  return (
    <>
      <Row name={t.explain.timer}>
        <Gauge share={(left ?? 0) / Math.max(gil.interval, 1)} />
        <span class="explain-figure">{ifMeasured(left, duration)}</span>
      </Row>
      <Row name={t.explain.dropRequest}>
        {gil.drop_request === undefined ? (
          <span class="muted">{t.explain.none}</span>
        ) : (
          <span class="badge warn">{t.explain.from(gil.drop_request)}</span>
        )}
      </Row>
    </>
  );
}

function Waiters({ gil, room }: { gil: GILMoment; room: number }) {
  const shown = gil.waiters.slice(0, room);
  return (
    <>
      <Row name={t.explain.waiters}>
        {gil.waiter_count > 0 ? count(gil.waiter_count) : <span class="muted">{t.explain.nobody}</span>}
      </Row>
      <ol class="explain-waiters" style={{ "--rows": room }}>
        {shown.map((waiter) => (
          <li key={waiter.name} class="explain-row">
            <ThreadName class="explain-name" name={waiter.name} />
            <span class="explain-value">
              {!!waiter.failed_wakeups && (
                <span class="badge bad">{t.explain.failed(count(waiter.failed_wakeups))}</span>
              )}
              {duration(waiter.waited_ns)}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
