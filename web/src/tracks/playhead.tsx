import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Moment, Why } from "../explain/moment";
import { Tones, tonesByName } from "../explain/parts";
import { t } from "../i18n";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { throttle } from "../throttle";
import { lazy } from "../ui/lazy";
import type { Show } from "../wire";
import { ChosenLetter } from "./origin";

/** The server is asked about the playhead at most this often. */
const askMs = 150;
/** A whole class asks at once. */
const followerAskMs = 500;

export function usePlayhead(): number {
  const session = useSession();
  const { playhead } = session.axis;
  const periodMs = session.place.peek().room ? followerAskMs : askMs;
  const read = () => Math.floor(playhead.peek() ?? 0);
  const ns = useSignal(read());
  const update = useMemo(() => throttle(periodMs, () => (ns.value = read())), []);
  useSignalEffect(() => playhead.subscribe(update));
  return ns.value;
}

/** One sentence on the moment. It would change too fast to read while the run plays. */
export function WhyLine() {
  const session = useSession();
  const run = session.track.value.run.value;
  const still = !session.player.playing.value;
  return (
    <div class="why-line">
      {run && (still ? <StillWhy runUrl={run.url} /> : <p class="muted">{t.tracks.whyHint}</p>)}
    </div>
  );
}

function StillWhy({ runUrl }: { runUrl: string }) {
  return <Why runUrl={runUrl} timeNs={usePlayhead()} />;
}

function MomentPanel({ compact }: { compact?: boolean }) {
  const { run, tiles } = useSession().track.value;
  const ns = usePlayhead();
  const layout = tiles.value?.layout.value;
  const tones = useMemo(() => tonesByName(layout), [layout?.meta]);
  if (!run.value) return null;
  return (
    <Tones.Provider value={tones}>
      <Moment runUrl={run.value.url} timeNs={ns} compact={compact} />
    </Tones.Provider>
  );
}

const Figures = lazy(() => import("../figures/figures").then(({ Figures }) => Figures));

/** The figures that a slide asks for, at the playhead. */
export function TrackFigures({ track, show }: { track: Track; show: Show }) {
  return (
    <div class="track-figures">
      <Figures track={track} show={show} timeNs={usePlayhead()} />
    </div>
  );
}

/** Each draws nothing for a run that lacks its subject. */
const everyDrawing: Show = { figures: ["waits", "objects", "heap", "bytecode", "meter"] };

/** A slide's figures, for any simulation. */
function Drawings() {
  const track = useSession().track.value;
  const open = useSignal(false);
  if (track.meta.value?.origin !== "simulated") return null;
  return (
    <details class="moment-drawings" onToggle={({ currentTarget }) => (open.value = currentTarget.open)}>
      <summary>{t.figures.draw}</summary>
      {open.value && <TrackFigures track={track} show={everyDrawing} />}
    </details>
  );
}

/** How everything stands at the playhead. */
export function MomentCard() {
  if (useSession().track.value.problem.value) return null;
  return (
    <section class="card stack moment" aria-labelledby="moment-title">
      <h2 id="moment-title" class="eyebrow">
        <ChosenLetter /> {t.tracks.moment}
      </h2>
      <MomentPanel />
      <Drawings />
    </section>
  );
}

/** Only the program's own data at the playhead, such as its counters, and nothing if it has none. */
export function ProgramData({ class: kind }: { class: string }) {
  const session = useSession();
  const { counters, objects, instructions } = session.main.meta.value ?? {};
  if (session.others.value.length > 0 || ![counters, objects, instructions].some((list) => list?.length)) return null;
  return (
    <div class={kind}>
      <MomentPanel compact />
    </div>
  );
}
