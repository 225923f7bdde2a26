import "./line-bar.css";
import { count, duration } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { lengthOf } from "../timeline";
import { Icon, IconButton } from "../ui/icon";
import type { Instruction } from "../wire";
import { ThreadMark, toneStyle } from "./thread-mark";

/** When the selected line ran, and its instructions. With no line selected, those are of the line that runs. */
export function LineBar() {
  const session = useSession();
  const { program } = session;
  const line = program.line.value;
  const open = !!session.place.value.instructions;
  const last = program.text.value.trimEnd().split("\n").length;
  return (
    <div class="line-bar">
      <div class="line-bar-row" role="group" aria-label={t.program.selectedLine}>
        <label class="line-number small">
          {t.program.lineLabel}
          <input
            class="input"
            type="number"
            min={1}
            max={last}
            placeholder="–"
            value={line ?? ""}
            onInput={({ currentTarget }) =>
              program.select(currentTarget.validity.valid ? Number(currentTarget.value) || undefined : line)
            }
          />
        </label>
        <span class="line-visits small" role="status">
          {line ? <Visits /> : <span class="muted">{t.program.selectHint}</span>}
        </span>
        {line && (
          <span class="line-steps">
            <IconButton icon="left" label={t.program.lastVisit} onClick={() => session.stepBy(-1, line)} />
            <IconButton icon="right" label={t.program.nextVisit} onClick={() => session.stepBy(1, line)} />
            <IconButton icon="close" label={t.program.unselect} onClick={() => program.select(undefined)} />
          </span>
        )}
        <button
          type="button"
          class="button quiet small"
          aria-expanded={open}
          onClick={() => session.act(() => session.settle({ instructions: !open || undefined }))}
        >
          {t.program.instructions}
          <Icon name={open ? "down" : "up"} />
        </button>
      </div>
      {open && <Instructions />}
    </div>
  );
}

function Visits() {
  const { program, axis } = useSession();
  const { answer, pending } = program.replayOf().visits.value;
  if (pending) return <progress aria-label={t.program.replaying} />;
  if (!answer || !program.inStep.value) return null;
  const zoomed = lengthOf(axis.view.value) > 0;
  if (answer.threads.length === 0) return <>{zoomed ? t.program.notInView : t.program.neverRan}</>;
  return <>{(zoomed ? t.program.ranInView : t.program.ran)(count(answer.count), duration(answer.total_ns))}</>;
}

export function Instructions() {
  const { program, track } = useSession();
  const replay = program.replayOf();
  const listing = replay.listing.value.answer;
  const instructions = (program.inStep.value && program.listedLine.value && listing?.instructions) || [];
  const stacks = replay.variables.value.answer?.threads ?? [];
  const layout = track.value.tiles.value?.layout.value;
  const python = layout?.meta.python ?? "";
  const nameOf = (thread: number) => layout?.meta.threads[thread]?.name;
  const hasGIL = layout?.meta.interpreters[0]?.protocol !== "none";
  const switches = instructions.some((instruction) => instruction.switch);
  return (
    <div class="instructions" role="group" aria-label={t.program.instructions} tabIndex={0}>
      <ol>
        {instructions.map((instruction, index) => (
          <li key={index}>
            <code>
              {stacks
                .filter(({ frames }) => frames[0]?.line === listing?.line && frames[0]?.instruction === index)
                .slice(0, 3)
                .map(({ thread }) => (
                  <span
                    key={thread}
                    role="img"
                    aria-label={nameOf(thread)}
                    title={nameOf(thread)}
                    style={toneStyle(layout?.tones, thread)}
                  >
                    <ThreadMark />
                  </span>
                ))}
              {instruction.op} {instruction.arg && <b>{instruction.arg}</b>}
            </code>
            <SwitchPoint kind={instruction.switch} />
          </li>
        ))}
      </ol>
      <p class="small muted">
        {instructions.length === 0 ? (
          t.program.noInstructions
        ) : switches ? (
          <>
            <Icon name="swap" /> {t.program.switchMeans(python)}
          </>
        ) : (
          t.program[hasGIL ? "noSwitch" : "noGIL"](python)
        )}
      </p>
    </div>
  );
}

function SwitchPoint({ kind }: { kind: Instruction["switch"] }) {
  if (!kind) return null;
  return (
    <span class={`switch-point ${kind}`} role="img" aria-label={t.program[kind]} title={t.program[kind]}>
      <Icon name="swap" />
    </span>
  );
}
