import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Moment, Why } from "../explain/moment";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { throttle } from "../throttle";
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
  const run = useSession().track.value.run.value;
  const ns = usePlayhead();
  return run ? <Moment runUrl={run.url} timeNs={ns} compact={compact} /> : null;
}

/** How everything stands at the playhead. */
export function MomentCard() {
  return (
    <section class="card stack moment" aria-labelledby="moment-title">
      <h2 id="moment-title" class="eyebrow">
        <ChosenLetter /> {t.tracks.moment}
      </h2>
      <MomentPanel />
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
