import "./board.css";
import { useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { describe } from "../../api/reply";
import { BreakRuling } from "../../challenge/ruling";
import { shortName } from "../../format";
import { localized, t } from "../../i18n";
import { useSession } from "../../state/session";
import { Icon, IconButton } from "../../ui/icon";
import { isForControl, useKeys, useWindowEvent } from "../../ui/use-event";
import type { ExplorePosition } from "../../wire";
import { toneStyle } from "../thread-mark";
import { Game } from "./game";
import { ThreadRow } from "./thread-row";

/** Lets the reader choose which thread moves next. A `passive` one follows a presenter, and starts nothing itself. */
export function Board({ passive }: { passive: boolean }) {
  const session = useSession();
  const { track, axis, player, program } = session;
  const game = useMemo(() => new Game(session), []);
  const experiment = track.value.experiment.value;
  const lost = session.main.socket.lost.value;
  useEffect(() => game.follow(!passive), [experiment, passive, lost, session.challenge.value]);
  useEffect(() => () => game.close(), []);
  // The playhead stands where the next move will be made.
  useSignalEffect(() => {
    const end = axis.extent.value;
    if (track.value.result.value && !player.playing.peek()) axis.playhead.value = end;
  });
  useKeys({ u: () => game.undo(), e: () => game.finish(), r: () => game.move(program.thread.value ?? -1, "on") });
  useWindowEvent("keydown", (event) => {
    // By its place on the keyboard, because Shift changes what a digit's key types.
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (!digit || isForControl(event)) return;
    event.preventDefault();
    game.move(Number(digit) - 1, event.shiftKey ? "instruction" : "line");
  });

  const position = game.standing.value?.position;
  return (
    <section class="board" aria-label={t.scheduler.title} aria-busy={game.busy.value}>
      <div class="board-head">
        {position && <Holders position={position} />}
        <span class="board-tools">
          <Tool icon="undo" label={t.ui.undo} keys="U" off={!position?.previous} onClick={() => game.undo()} />
          <Tool icon="back" label={t.scheduler.restart} off={!position?.previous} onClick={() => game.restart()} />
          <Tool
            icon="forward"
            label={t.scheduler.finish}
            keys="E"
            off={!!position?.outcome}
            onClick={() => game.finish()}
          />
          {!session.challenge.value && !passive && (
            <IconButton icon="close" label={t.ui.close} onClick={() => program.showPanel(undefined)} />
          )}
        </span>
      </div>
      <ol class="board-threads">
        {position?.threads.map((_, thread) => (
          <ThreadRow key={thread} game={game} position={position} thread={thread} />
        ))}
      </ol>
      <div class="board-status" role="status">
        <Status game={game} />
      </div>
    </section>
  );
}

interface ToolProps {
  icon: "undo" | "back" | "forward";
  label: string;
  keys?: string;
  off: boolean;
  onClick: () => void;
}

/** It is never disabled, which would drop the keyboard's focus. */
function Tool({ icon, label, keys, off, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class="button quiet"
      title={keys ? `${label} (${keys})` : label}
      aria-keyshortcuts={keys}
      aria-disabled={off}
      onClick={onClick}
    >
      <Icon name={icon} />
      <span class="board-tool-text">{label}</span>
    </button>
  );
}

/** Who has the GIL, and each lock. */
function Holders({ position: { threads, running, locks } }: { position: ExplorePosition }) {
  const track = useSession().track.value;
  const tones = track.tiles.value?.layout.value?.tones;
  const hasGIL = track.meta.value?.interpreters[0]?.protocol !== "none";
  return (
    <ul class="board-holders" aria-label={t.scheduler.holders}>
      {!hasGIL && <li class="holder">{t.scheduler.noGIL}</li>}
      {[...(hasGIL ? [{ name: "GIL", holder: running }] : []), ...locks].map(({ name, holder }, index) => {
        const owner = threads[holder];
        return (
          <li key={`${index} ${holder}`} class="holder" data-held={!!owner} style={owner && toneStyle(tones, holder)}>
            <Icon name={owner ? "locked" : "unlocked"} />
            <b>{name}</b> {owner ? shortName(owner.name) : t.scheduler.free}
          </li>
        );
      })}
    </ul>
  );
}

/** How the program ended, or why a move was refused, or else what to do. */
function Status({ game }: { game: Game }) {
  const [problem, standing, refused] = [game.problem.value, game.standing.value, game.refused.value];
  if (problem) return <p class="notice bad">{describe(problem)}</p>;
  if (!standing) return <p class="muted">{t.ui.loading}</p>;
  const { outcome, threads, running } = standing.position;
  if (outcome && standing.ruling) return <BreakRuling ruling={standing.ruling} story={localized(outcome.story)} />;
  if (outcome) return <p class={outcome.ending === "finished" ? "notice" : "notice bad"}>{localized(outcome.story)}</p>;
  const [stuck, holder] = [refused && threads[refused.thread], threads[running]];
  if (!stuck?.refusal) {
    return (
      <p class="muted">
        {t.scheduler.invitation} <span class="board-keys">{t.scheduler.keys}</span>
      </p>
    );
  }
  return (
    <p key={refused} class="notice warn board-refusal">
      <span>{localized(stuck.refusal)}</span>
      {stuck.state === "ready" && holder?.moves && (
        <button type="button" class="button" onClick={() => game.move(running, "check")}>
          {t.scheduler.toCheck(shortName(holder.name))}
        </button>
      )}
    </p>
  );
}
