import { MoreButton } from "../controls/more";
import { t } from "../i18n";
import { MomentCard } from "../tracks/playhead";
import { tabs, type Tab } from "../state/address";
import { useSession } from "../state/session";
import { HostLoad } from "../summary/host";
import { RunSummary } from "../summary/summary";
import { Tables } from "../summary/tables";
import { lazy } from "../ui/lazy";
import { Tabs } from "../ui/tabs";

const BlamePanel = lazy(async () => (await import("../diagnosis/panels")).BlamePanel);
const FlamePanel = lazy(async () => (await import("../diagnosis/flame-panel")).FlamePanel);
const Compare = lazy(async () => (await import("../compare/compare")).Compare);
const Editor = lazy(async () => (await import("../editor/editor")).Editor);
const WhatIf = lazy(async () => (await import("../whatif/panel")).WhatIf);
const SweepPanel = lazy(async () => (await import("../sweep/sweep")).SweepPanel);

/** Everything under the timeline. */
export function Panels() {
  const session = useSession();
  const lesson = session.lesson.value;
  const experiment = session.track.value.experiment.value;
  if (!session.main.source.value) return null;
  const recorded = session.recorded.value;
  const recording = session.main.source.value.kind === "recording" && session.main.run.value?.url;
  const panels = {
    whatif: recording && <WhatIf key={recording} runUrl={recording} />,
    threads: <Tables />,
    blame: <BlamePanel withVerdict={!recorded} />,
    flame: (!experiment || experiment.program !== undefined) && <FlamePanel />,
    compare: <Compare />,
    sweep: experiment && <SweepPanel experiment={experiment} />,
    build: session.document.value && <Editor document={session.document.value} />,
  } satisfies Record<Tab, unknown>;
  const comparing = session.others.value.length > 0;
  const offered = tabs.filter((tab) => panels[tab]);
  const current =
    offered.find((tab) => tab === session.place.value.tab) ?? (recorded ? "blame" : offered[0]) ?? "threads";
  // A lesson's picture is simulated, and a live meter beside it would be taken for its own.
  const showsHost = session.allControls.value && (!lesson || current === "compare");
  if (!session.allControls.value && lesson && !comparing) {
    return (
      <>
        <RunSummary />
        <MoreButton label={t.controls.moreTools} />
      </>
    );
  }
  return (
    <div class={current === "build" || current === "flame" ? "panels wide" : "panels"}>
      <div class="stack">
        {!comparing && <RunSummary />}
        {session.allControls.value ? (
          <Tabs
            label={t.shell.panels}
            tabs={offered.map((id) => ({ id, label: t.shell[id] }))}
            current={current}
            onChange={(tab) => session.settle({ tab })}
          >
            {panels[current]}
          </Tabs>
        ) : (
          <MoreButton label={t.controls.moreTools} />
        )}
        {comparing && <RunSummary />}
      </div>
      <div class="stack">
        <MomentCard />
        {showsHost && <HostLoad />}
      </div>
    </div>
  );
}
