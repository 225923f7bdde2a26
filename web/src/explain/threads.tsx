import { useContext } from "preact/hooks";
import { count } from "../format";
import { t } from "../i18n";
import { coreLook, stateLook, type Sample } from "../timeline";
import type { CoreMoment, Moment, ThreadMoment } from "../wire";
import { More, Panel, Row, Swatch, ThreadName, Tones } from "./parts";

const maxCoreRows = 8;

export function Cores({ cores }: { cores: CoreMoment[] }) {
  const tones = useContext(Tones);
  // A real run sees only its own threads, so it cannot call a core idle.
  const lookOf = ({ use, thread = "" }: CoreMoment): Sample =>
    use ? coreLook(use, tones.get(thread)) : { ...coreLook("idle"), label: t.explain.unseen };
  if (cores.length === 0) return null;
  if (cores.length > maxCoreRows) {
    return (
      <Panel kind="cores" title={t.explain.cores}>
        <p>{t.explain.busy(cores.filter((core) => core.thread !== undefined).length, cores.length)}</p>
        <div class="explain-core-grid" aria-hidden="true">
          {cores.map((core, n) => (
            <span key={n} title={`${t.explain.core(n)}: ${core.thread ?? lookOf(core).label}`}>
              <Swatch look={lookOf(core)} />
            </span>
          ))}
        </div>
      </Panel>
    );
  }
  return (
    <Panel kind="cores" title={t.explain.cores}>
      {cores.map((core, n) => (
        <Row key={n} name={t.explain.core(n)}>
          <b>{core.thread}</b> <span class="muted">{lookOf(core).label}</span>
          <Swatch look={lookOf(core)} />
        </Row>
      ))}
    </Panel>
  );
}

/** Each thread's state, and its line of Python. */
export function Threads({ moment }: { moment: Moment }) {
  const tones = useContext(Tones);
  return (
    <Panel kind="threads" title={t.explain.threads}>
      <ul>
        {moment.threads.map((thread, n) => (
          <li key={n}>
            <ThreadName name={thread.name} />
            <span>
              <Swatch look={stateLook(thread.state, tones.get(thread.name))} />{" "}
              <span aria-hidden="true">{stateLook(thread.state).label}</span>
            </span>
            <code title={thread.path === undefined && thread.code ? t.explain.lastSeen : thread.code}>
              {thread.code}
            </code>
          </li>
        ))}
      </ul>
      <More shown={moment.threads.length} of={moment.thread_count} />
    </Panel>
  );
}

/** A bytecode step as dis would list it, beside the thread's value stack. */
export function Bytecode({ thread }: { thread: ThreadMoment }) {
  return (
    <Panel kind="bytecode" title={t.explain.bytecode(thread.name)}>
      <div class="explain-machine">
        <ol class="explain-instructions">
          {thread.instructions.map((instruction, n) => (
            <li key={n} aria-current={n === thread.current ? "step" : undefined}>
              <code>
                {instruction.op} <span class="muted">{instruction.arg}</span>
              </code>
              {instruction.checks && (
                <span class="badge warn" title={t.explain.checkHelp}>
                  {t.explain.check}
                </span>
              )}
            </li>
          ))}
        </ol>
        <div class="explain-stack">
          <ol aria-label={t.explain.stack}>
            {thread.stack.map((value, n) => (
              <li key={n}>{count(value)}</li>
            ))}
            {thread.stack.length === 0 && <li class="explain-empty">{t.explain.empty}</li>}
          </ol>
          <span class="label" aria-hidden="true">
            {t.explain.stack}
          </span>
        </div>
      </div>
    </Panel>
  );
}
