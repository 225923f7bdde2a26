import { useEffect, useRef } from "preact/hooks";
import { shortName } from "../../format";
import { localized, t } from "../../i18n";
import { useSession } from "../../state/session";
import { statusOf } from "../../state/thread-status";
import { PythonText } from "../../ui/python-text";
import type { ExplorePosition } from "../../wire";
import { ThreadMark, toneStyle } from "../thread-mark";
import { Binding } from "../variables";
import { lineOf, type Game } from "./game";

const moves = ["line", "instruction", "on"] as const;
/** The threads that have a digit's key. */
const keyed = 9;

/** One thread: what it will do next, its own variables, and the ways to move it. */
export function ThreadRow({ game, position, thread }: { game: Game; position: ExplorePosition; thread: number }) {
  const { program, track } = useSession();
  const row = useRef<HTMLLIElement>(null);
  const refused = game.refused.value;
  useEffect(() => {
    if (refused?.thread !== thread || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    row.current?.animate({ translate: ["0", "-0.3em", "0.3em", "-0.15em", "0"] }, 240);
  }, [refused]);
  const own = position.threads[thread];
  if (!own) return null;
  const { state, line, instruction, wait, refusal } = own;
  const name = shortName(own.name);
  const stack = program.replayOf().variables.value.answer?.threads.find((one) => one.thread === thread);
  const code = program.ran.value?.split("\n")[line - 1]?.trim();
  const keys = { line: `${thread + 1}`, instruction: `Shift+${thread + 1}`, on: undefined };
  return (
    <li
      ref={row}
      class="board-thread"
      aria-label={name}
      style={toneStyle(track.value.tiles.value?.layout.value?.tones, thread)}
      data-state={state}
      data-running={thread === position.running}
    >
      <div class="board-who">
        <ThreadMark status={state === "ended" ? undefined : statusOf(lineOf(own, thread, position.running))} />
        <b>{name}</b>
        {state === "ended" ? (
          <span class="muted">{t.scheduler.ended}</span>
        ) : wait ? (
          <span class="board-wait">{t.scheduler.waits(localized(wait))}</span>
        ) : line === 0 && !stack?.frames[0] ? (
          <span class="muted">{t.scheduler.notBegun}</span>
        ) : (
          stack?.frames[0]?.variables.map((variable) => <Binding key={variable.name} variable={variable} />)
        )}
      </div>
      {state !== "ended" && code && (
        <div key={`${line} ${instruction}`} class="board-next">
          <span class="muted">{line}</span>
          <code>
            <PythonText code={code} />
          </code>
          {instruction && state === "ready" && (
            <code class="board-instruction" title={t.scheduler.nextInstruction}>
              {instruction}
            </code>
          )}
        </div>
      )}
      <div class="board-moves">
        {moves.map((move) => (
          <button
            key={move}
            type="button"
            class="button"
            data-move={move}
            aria-label={t.scheduler.moveOf(name, t.moves[move])}
            aria-keyshortcuts={thread < keyed ? keys[move] : undefined}
            // It can still be pressed, and then says why the thread cannot move.
            data-refused={!own.moves}
            title={refusal ? localized(refusal) : t.moves[`${move}Means`]}
            onClick={() => game.move(thread, move)}
          >
            {move === "line" && thread < keyed && <kbd aria-hidden="true">{keys.line}</kbd>}
            {t.moves[move]}
          </button>
        ))}
      </div>
    </li>
  );
}
