import { t } from "../i18n";
import { panels } from "../state/address";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { lazy } from "../ui/lazy";
import { OutputPane } from "./output";
import { SharedPane, ThreadsPane } from "./variables";

const Board = lazy(async () => (await import("./scheduler/board")).Board);
const ExplorePanel = lazy(async () => (await import("../explore/panel")).ExplorePanel);

/** What stands under a program's timeline: its variables and output, the scheduler, or the explorer's results. */
export function Panel({ passive, projected }: { passive: boolean; projected: boolean | undefined }) {
  const session = useSession();
  const { panel } = session.place.value;
  return (
    <div class="program-panes">
      {panel === "explore" ? (
        <ExplorePanel passive={passive} />
      ) : (
        <>
          {panel ? <Board passive={passive} /> : <ThreadsPane />}
          <SharedPane />
          <OutputPane
            layout={session.track.value.tiles.value?.layout.value}
            playhead={session.axis.playhead}
            hideLater={!!panel || projected}
            onLine={({ at_ns, thread, line }) => session.program.goTo({ t_ns: at_ns, thread, line })}
          />
        </>
      )}
    </div>
  );
}

const icons = { explore: "branch", scheduler: "swap" } as const;

/** Opens the explorer or the scheduler, and closes it again. */
export function PanelButtons() {
  const { program, place } = useSession();
  return (
    <div class="panel-buttons">
      {panels.map((panel) => (
        <button
          key={panel}
          type="button"
          class="button"
          title={t[panel].titleMeans}
          aria-pressed={panel === place.value.panel}
          onClick={() => program.showPanel(panel === place.value.panel ? undefined : panel)}
        >
          <Icon name={icons[panel]} />
          {t[panel].title}
        </button>
      ))}
    </div>
  );
}
