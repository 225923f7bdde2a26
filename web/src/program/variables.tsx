import { count, shortName } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import type { StackFrame, ThreadLine, Variable } from "../wire";
import { statusText } from "./markers";
import { statusOf } from "../state/thread-status";
import { Pane } from "./pane";
import { ThreadMark, toneStyle } from "./thread-mark";

/** Each living thread: what it does, where it is, and its own variables. */
export function ThreadsPane() {
  const { program, track } = useSession();
  const replay = program.replayOf();
  const { answer: lines, failed } = replay.lines.value;
  const { answer, pending } = replay.variables.value;
  const tones = track.value.tiles.value?.layout.value?.tones;
  const more = lines ? lines.thread_count - lines.threads.length : 0;
  return (
    <Pane title={t.program.threads} pending={pending} time={answer?.t_ns}>
      <ul class="program-threads">
        {replay.threads.value.map((thread) => (
          <li key={thread.thread} style={toneStyle(tones, thread.thread)}>
            <Thread
              thread={thread}
              frames={answer?.threads.find((one) => one.thread === thread.thread)?.frames ?? []}
            />
          </li>
        ))}
      </ul>
      {failed && <p class="muted">{t.explain.unavailable}</p>}
      {more > 0 && <p class="muted">{t.explain.more(count(more))}</p>}
      {lines?.thread_count === 0 && <p class="muted">{t.program.noThreads}</p>}
      {lines?.exact === false && answer?.t_ns !== lines.t_ns && <p class="muted">{t.program.roughLines}</p>}
    </Pane>
  );
}

/** The followed thread shows its whole stack, and any other only its innermost frame. */
function Thread({ thread, frames }: { thread: ThreadLine; frames: StackFrame[] }) {
  const { program } = useSession();
  const followed = program.thread.value === thread.thread;
  const [innermost, ...callers] = frames;
  return (
    <>
      <button
        type="button"
        class="program-thread"
        aria-pressed={followed}
        title={`${statusText(thread)}\n${t.program.follow(thread.name)}`}
        onClick={() => program.goTo(followed ? {} : { thread: thread.thread, line: thread.line })}
      >
        <ThreadMark status={statusOf(thread)} />
        <b>{shortName(thread.name)}</b>
        <span class="program-status">{statusText(thread)}</span>
        {thread.line && <span class="program-place">{t.program.line(thread.line)}</span>}
      </button>
      <VariableList variables={innermost?.variables ?? []} />
      {followed &&
        callers.map((frame, index) => (
          <div key={index} class="program-frame">
            <button
              type="button"
              class="line-link"
              onClick={() => program.goTo({ thread: thread.thread, line: frame.line })}
            >
              {t.program.calledFrom(frame.function, frame.line)}
            </button>
            <VariableList variables={frame.variables} />
          </div>
        ))}
    </>
  );
}

/** The program's globals, for each process. */
export function SharedPane() {
  const { program } = useSession();
  const { answer, pending } = program.replayOf().variables.value;
  const scopes = answer?.shared ?? [];
  const paths = (variables: Variable[] = []): string[] =>
    variables.flatMap(({ path = "", children }) => [path, ...paths(children)]);
  const present = scopes.flatMap(({ variables }) => paths(variables));
  return (
    <Pane title={t.program.shared} pending={pending} time={answer?.t_ns}>
      {scopes.map(({ name, variables }) => (
        <div key={name} class="program-scope">
          {name && <h3>{name}</h3>}
          <VariableList variables={variables} />
        </div>
      ))}
      {/* A lane can be closed also while its variable does not exist. */}
      <VariableList
        variables={(program.lanes.value ?? [])
          .filter((path) => !present.includes(path))
          .map((path) => ({ name: path, path, type: "", value: "–" }))}
      />
      {answer && present.length === 0 && <p class="muted">{t.program.noShared}</p>}
    </Pane>
  );
}

function VariableList({ variables, more }: { variables: Variable[]; more?: number }) {
  if (variables.length === 0) return null;
  return (
    <ul class="variables">
      {variables.map((variable) => (
        <li key={variable.name}>
          {variable.children?.length ? (
            <details>
              <summary>
                <Binding variable={variable} />
              </summary>
              <VariableList variables={variable.children} more={variable.more} />
            </details>
          ) : (
            <Binding variable={variable} />
          )}
          {variable.path && <LaneButton path={variable.path} />}
        </li>
      ))}
      {more && <li class="muted">{t.explain.more(count(more))}</li>}
    </ul>
  );
}

/** A new value is a new element, which lights up. */
export function Binding({ variable: { name, type, value } }: { variable: Variable }) {
  return (
    <code class="binding" title={`${type} ${value}`}>
      {name} <span class="muted">=</span> <b key={value}>{value}</b>
    </code>
  );
}

function LaneButton({ path }: { path: string }) {
  const { program } = useSession();
  const label = t.program.asLane(path);
  return (
    <button
      type="button"
      class="button quiet icon lane-button"
      aria-label={label}
      title={label}
      aria-pressed={program.lanes.value?.includes(path) ?? false}
      onClick={() => program.toggleLane(path)}
    >
      <Icon name="steps" />
    </button>
  );
}
