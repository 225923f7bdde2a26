import { effect, useSignal, useSignalEffect, type Signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { BlameView } from "../diagnosis/blame";
import type { Go } from "../diagnosis/parts";
import { VerdictView } from "../diagnosis/verdict";
import { compact, count, ifMeasured, seconds } from "../format";
import { language, localized } from "../i18n";
import { fromServer } from "../i18n/server";
import { Clock } from "../stage/clock";
import { OriginBadge } from "../stage/origin-badge";
import { t as stage } from "../stage/strings";
import { Player } from "../state/player";
import { Axis, bindKeys, findingLabel, inNanoseconds, keyHelp, Store, Timeline, type Theme } from "../timeline";
import { Icon, IconButton } from "../ui/icon";
import { revealLanes } from "../ui/reveal";
import { Table } from "../ui/table";
import { useWindowEvent } from "../ui/use-event";
import { useRem } from "../ui/use-rem";
import type { Bundle, Summary } from "../wire";
import { BundleFeed } from "./bundle";
import { t } from "./strings";

const threadsListed = 24;

interface Parts {
  axis: Axis;
  player: Player;
}

function start({ view, layout }: Bundle): Parts {
  const axis = new Axis();
  const player = new Player(axis, () => false);
  if (view.from_ns > 0 || view.to_ns < layout.end_ns) axis.view.value = { start: view.from_ns, end: view.to_ns };
  axis.onGesture(() => (player.playing.value = false));
  bindKeys(axis, window);
  return { axis, player };
}

/** An exported run: the page's timeline and player, with its findings and figures. */
export function ViewerPage({ bundle }: { bundle: Bundle }) {
  const { view, summary, diagnosis, layout } = bundle;
  const { meta } = layout;
  const parts = useMemo(() => start(bundle), [bundle]);
  const theme = useSignal<Theme>(view.theme === "dark" ? "dark" : "light");
  useSignalEffect(() => {
    document.documentElement.dataset.theme = theme.value;
    document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  });
  useWindowEvent("keydown", (event) => {
    if (event.key !== " " || (event.target instanceof Element && event.target.closest("button, summary"))) return;
    event.preventDefault();
    parts.player.toggle();
  });
  const recorded = meta.origin !== "simulated";
  const go: Go = (range, at_s = range.start_s) => {
    parts.axis.gesture();
    parts.axis.frame(inNanoseconds(range));
    parts.axis.playhead.value = Math.round(at_s * 1e9);
    revealLanes();
  };
  const verdict = (
    <section class="card diagnosis-card">
      <VerdictView diagnosis={diagnosis} go={go} />
    </section>
  );
  const facts = [
    meta.python && `Python ${meta.python}`,
    meta.machine,
    seconds(summary.wall_s),
    summary.cores_busy !== undefined && t.coresBusy(compact(summary.cores_busy)),
  ];
  return (
    <main class="export-viewer stack">
      <header class="row">
        <h1>{document.title}</h1>
        <OriginBadge origin={meta.origin} />
        <span class="muted export-spread">{facts.filter(Boolean).join(" · ")}</span>
        <button
          type="button"
          class="button quiet"
          onClick={() => (language.value = language.value === "zh" ? "en" : "zh")}
        >
          {language.value === "zh" ? "English" : "中文"}
        </button>
        <IconButton
          icon={theme.value === "dark" ? "sun" : "moon"}
          label={t.theme}
          onClick={() => (theme.value = theme.value === "dark" ? "light" : "dark")}
        />
      </header>
      {view.caption && <p class="export-caption">{view.caption}</p>}
      {summary.partial && <p class="notice warn">{t.partial}</p>}
      {meta.notes?.map(({ text }) => (
        <p key={text} class="notice warn">
          {fromServer(text)}
        </p>
      ))}
      {recorded && verdict}
      <section class="card stack">
        <Controls {...parts} />
        <Lanes bundle={bundle} axis={parts.axis} theme={theme} />
      </section>
      {!recorded && verdict}
      <section class="card">
        <BlameView diagnosis={diagnosis} go={go} />
      </section>
      <div class="export-panels">
        {/* Plain contention is no finding, so an empty list would seem to deny the verdict. */}
        {summary.findings.length > 0 && <Findings summary={summary} go={go} />}
        <Threads summary={summary} />
      </div>
      <details class="muted">
        <summary>{t.keys}</summary>
        <Table
          label={t.keys}
          head={[]}
          rows={keyHelp(language.value).map(({ keys, text }) => [text, keys.join(" · ")])}
        />
      </details>
    </main>
  );
}

function Lanes({ bundle, axis, theme }: { bundle: Bundle; axis: Axis; theme: Signal<Theme> }) {
  const host = useRef<HTMLDivElement>(null);
  const scale = useSignal(1);
  scale.value = useRem() / 16;
  useLayoutEffect(() => {
    if (!host.current) return;
    const timeline = new Timeline(host.current, axis, {
      source: new Store(new BundleFeed(bundle)),
      findings: bundle.summary.findings,
    });
    timeline.opened.value = bundle.view.opened ?? [];
    return effect(() => timeline.update({ theme: theme.value, language: language.value, scale: scale.value }));
  }, []);
  return <div ref={host} class="stage" />;
}

function Controls({ axis, player }: Parts) {
  const playing = player.playing.value;
  return (
    <div class="row" role="group" aria-label={stage.transport}>
      <button
        type="button"
        class="button primary icon"
        aria-label={playing ? stage.pause : stage.play}
        onClick={() => player.toggle()}
      >
        <Icon name={playing ? "pause" : "play"} />
      </button>
      <Clock axis={axis} />
      <button type="button" class="button quiet" onClick={() => player.hasten(0.5)}>
        {stage.slower}
      </button>
      <button type="button" class="button quiet" onClick={() => player.hasten(2)}>
        {stage.faster}
      </button>
      <span class="export-spread" />
      <IconButton icon="minus" label={t.zoomOut} onClick={() => axis.zoomBy(2, 0.5, 200)} />
      <IconButton icon="plus" label={t.zoomIn} onClick={() => axis.zoomBy(0.5, 0.5, 200)} />
      <IconButton icon="fit" label={stage.wholeRun} onClick={() => axis.showAll()} />
    </div>
  );
}

function Findings({ summary, go }: { summary: Summary; go: Go }) {
  return (
    <section class="card stack">
      <h2>{t.findings}</h2>
      {summary.findings.map(({ id, kind, focus, text, text_zh }) => (
        <p key={id}>
          <button type="button" class="badge bad" onClick={() => go(focus)}>
            {findingLabel(kind, language.value)}
          </button>{" "}
          {localized({ en: text, zh: text_zh })}
        </p>
      ))}
    </section>
  );
}

function Threads({ summary: { threads } }: { summary: Summary }) {
  const rows = threads
    .slice(0, threadsListed)
    .map(({ name, gil_held_s, gil_wait_s }) => [
      name,
      seconds(gil_held_s),
      seconds(gil_wait_s.total),
      ifMeasured(gil_wait_s.max, seconds),
    ]);
  return (
    <section class="card stack">
      <h2>{t.threads}</h2>
      <Table label={t.threads} head={[t.thread, t.held, t.waited, t.longest]} rows={rows} />
      {threads.length > rows.length && <p class="muted">{t.more(count(threads.length - rows.length))}</p>}
    </section>
  );
}
