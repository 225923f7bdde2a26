import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { language } from "../i18n";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { Timeline, type TimelineOptions } from "../timeline";

export type Looks = Pick<TimelineOptions, "scale" | "fit" | "ceiling" | "legend" | "overview" | "ruler">;

/** Mounts a track's timeline, which draws outside Preact. */
export function Lanes({ track, ...looks }: { track: Track } & Looks) {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const mounted = useRef<Timeline>(null);

  useLayoutEffect(() => {
    if (!host.current) return;
    const { program } = session;
    const replay = program.replayOf(track);
    const variables = computed(() => {
      const paths = track.experiment.value?.program === undefined ? [] : (program.lanes.value ?? []);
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
      theme: session.preferences.theme.value,
      language: language.value,
    });
    const timeline = new Timeline(host.current, session.axis, { ...looks, ...content(), onCode });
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
