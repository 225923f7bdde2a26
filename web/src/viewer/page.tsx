import { effect, useSignal, useSignalEffect, type Signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { trackLetter } from "../tracks/letter";
import type { Go } from "../diagnosis/parts";
import { language, setLanguage, t } from "../i18n";
import { languages } from "../i18n/languages";
import { Clock } from "../tracks/clock";
import { Player } from "../state/player";
import { Axis, bindKeys, inNanoseconds, keyHelp, Store, Timeline, type Theme } from "../timeline";
import { Icon, IconButton } from "../ui/icon";
import { LanguageMenu } from "../ui/language-menu";
import { revealLanes } from "../ui/reveal";
import { Table } from "../ui/table";
import { useWindowEvent } from "../ui/use-event";
import { explainTerm } from "../ui/explain-term";
import { useRem } from "../ui/use-rem";
import type { Bundle, BundledRun } from "../wire";
import { BundleFeed } from "./bundle";
import { WithProgram } from "./program";
import { Facts, Figures, RunVerdict, Notes, RunHead } from "./run";

interface Parts {
  axis: Axis;
  player: Player;
}

function start({ view, runs }: Bundle): Parts {
  const axis = new Axis();
  const player = new Player(axis, () => false);
  if (view.from_ns > 0 || runs.some(({ layout }) => view.to_ns < layout.end_ns))
    axis.view.value = { start: view.from_ns, end: view.to_ns };
  axis.onGesture(() => (player.playing.value = false));
  bindKeys(axis, window);
  return { axis, player };
}

/** An exported run or comparison: the page's timelines and player, with findings and figures. */
export function ViewerPage({ bundle }: { bundle: Bundle }) {
  const { view, runs } = bundle;
  const lone = runs.length === 1 ? runs[0] : undefined;
  const opened = useSignal<readonly string[]>(view.opened ?? []);
  const parts = useMemo(() => start(bundle), [bundle]);
  const theme = useSignal<Theme>(view.theme === "dark" ? "dark" : "light");
  useSignalEffect(() => {
    document.documentElement.dataset.theme = theme.value;
    document.documentElement.lang = languages[language.value].tag;
  });
  useWindowEvent("keydown", (event) => {
    if (event.key !== " " || (event.target instanceof Element && event.target.closest("button, summary"))) return;
    event.preventDefault();
    parts.player.toggle();
  });
  const recorded = lone && lone.layout.meta.origin !== "simulated";
  const go: Go = (range, at_s = range.start_s) => {
    parts.axis.gesture();
    parts.axis.frame(inNanoseconds(range));
    parts.axis.playhead.value = Math.round(at_s * 1e9);
    revealLanes();
  };
  const lanes = (run: BundledRun, index: number) => (
    <Lanes
      run={run}
      axis={parts.axis}
      theme={theme}
      opened={opened}
      show={view.show}
      first={index === 0}
      last={index === runs.length - 1}
    />
  );
  return (
    <main class="export-viewer stack">
      <header class="row">
        <h1>{document.title}</h1>
        {lone ? <Facts run={lone} /> : <span class="export-spread" />}
        <LanguageMenu onChoose={(code) => void setLanguage(code)} />
        <IconButton
          icon={theme.value === "dark" ? "sun" : "moon"}
          label={t.exports.theme}
          onClick={() => (theme.value = theme.value === "dark" ? "light" : "dark")}
        />
      </header>
      {view.caption && <p class="export-caption">{view.caption}</p>}
      {lone && <Notes run={lone} />}
      {recorded && <RunVerdict run={lone} go={go} />}
      <section class="card stack">
        <Controls {...parts} />
        {runs.map((run, index) => (
          <div key={index} class="export-run">
            {!lone && <RunHead run={run} index={index} />}
            {!lone && <Notes run={run} />}
            {run.program ? (
              <WithProgram run={run} program={run.program} letter={lone ? undefined : trackLetter(index)} {...parts}>
                {lanes(run, index)}
              </WithProgram>
            ) : (
              lanes(run, index)
            )}
          </div>
        ))}
      </section>
      {!recorded &&
        runs.map((run, index) => (
          <div key={index} class="stack">
            {!lone && <RunHead run={run} index={index} />}
            <RunVerdict run={run} go={go} />
          </div>
        ))}
      <Figures runs={runs} go={go} />
      <details class="muted">
        <summary>{t.exports.keys}</summary>
        <Table label={t.exports.keys} head={[]} rows={keyHelp().map(({ keys, text }) => [text, keys.join(" · ")])} />
      </details>
    </main>
  );
}

interface LanesProps {
  run: BundledRun;
  axis: Axis;
  theme: Signal<Theme>;
  opened: Signal<readonly string[]>;
  show: Bundle["view"]["show"];
  first: boolean;
  last: boolean;
}

function Lanes({ run, axis, theme, opened, show, first, last }: LanesProps) {
  const host = useRef<HTMLDivElement>(null);
  const scale = useSignal(1);
  scale.value = useRem() / 16;
  useLayoutEffect(() => {
    if (!host.current) return;
    const timeline = new Timeline(host.current, axis, {
      source: new Store(new BundleFeed(run)),
      findings: run.summary.findings,
      show,
      variables: (run.variables ?? []).map((series) => ({ path: series.path, series })),
      overview: first,
      ruler: first,
      legend: last,
      explain: explainTerm,
    });
    opened.subscribe((ids) => (timeline.opened.value = ids));
    timeline.opened.subscribe((ids) => (opened.value = ids));
    return effect(() => timeline.update({ theme: theme.value, language: language.value, scale: scale.value }));
  }, []);
  return <div ref={host} class="tracks" />;
}

function Controls({ axis, player }: Parts) {
  const playing = player.playing.value;
  return (
    <div class="row" role="group" aria-label={t.tracks.transport}>
      <button
        type="button"
        class="button primary icon"
        aria-label={playing ? t.tracks.pause : t.tracks.play}
        onClick={() => player.toggle()}
      >
        <Icon name={playing ? "pause" : "play"} />
      </button>
      <Clock axis={axis} />
      <button type="button" class="button quiet" onClick={() => player.scaleSpeed(0.5)}>
        {t.tracks.slower}
      </button>
      <button type="button" class="button quiet" onClick={() => player.scaleSpeed(2)}>
        {t.tracks.faster}
      </button>
      <span class="export-spread" />
      <IconButton icon="minus" label={t.exports.zoomOut} onClick={() => axis.zoomBy(2, 0.5, 200)} />
      <IconButton icon="plus" label={t.exports.zoomIn} onClick={() => axis.zoomBy(0.5, 0.5, 200)} />
      <IconButton icon="fit" label={t.tracks.wholeRun} onClick={() => axis.showAll()} />
    </div>
  );
}
