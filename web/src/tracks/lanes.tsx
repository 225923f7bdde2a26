import { computed, effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { language } from "../i18n";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { Timeline, type TimelineOptions } from "../timeline";
import { explainTerm } from "../ui/explain-term";
import type { Show } from "../wire";

export type Looks = Pick<TimelineOptions, "scale" | "fit" | "ceiling" | "legend" | "overview" | "ruler">;

/** Mounts a track's timeline, which draws outside Preact. */
export function Lanes({ track, show, ...looks }: { track: Track; show?: Show } & Looks) {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const mounted = useRef<Timeline>(null);

  const shown = useSignal(show);
  useLayoutEffect(() => void (shown.value = show), [show]);

  useLayoutEffect(() => {
    if (!host.current) return;
    const { program } = session;
    const replay = program.replayOf(track);
    const variables = computed(() => {
      const chosen = track.experiment.value?.program === undefined ? [] : (program.lanes.value ?? []);
      const paths = [...new Set([...(shown.value?.variables ?? []), ...chosen])];
      return paths.map((path) => ({ path, series: replay.series(path).answer }));
    });
    const onCode: TimelineOptions["onCode"] = (place) => {
      if (track.experiment.value?.program === undefined) return;
      session.chosen.value = track;
      program.goTo(place);
    };
    const content = () => ({
      source: track.tiles.value,
      findings: track.findings.value,
      visits: replay.visits.value.answer,
      variables: variables.value,
      show: shown.value,
      revealing: !!shown.value && !!session.beat.value && session.player.playing.value,
      theme: session.preferences.theme.value,
      language: language.value,
    });
    const timeline = new Timeline(host.current, session.axis, { ...looks, ...content(), onCode, explain: explainTerm });
    mounted.current = timeline;
    const stops = [
      effect(() => timeline.update(content())),
      session.opened.subscribe((ids) => (timeline.opened.value = ids)),
      timeline.opened.subscribe((ids) => (session.opened.value = ids)),
    ];
    return () => {
      for (const stop of stops) stop();
      timeline.destroy();
    };
  }, [track]);
  useLayoutEffect(() => mounted.current?.update(looks), Object.values(looks));

  return <div ref={host} class="lanes" />;
}
