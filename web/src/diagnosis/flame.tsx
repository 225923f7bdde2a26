import "./flame.css";
import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { functionName, percent, seconds } from "../format";
import { t } from "../i18n";
import { Segmented } from "../ui/segmented";
import type { CallTree, Frame } from "../wire";
import { barsOf, costliest, find, neighbour, place, type Bar, type Weight } from "./flame-tree";
import { SiteName } from "./parts";

/** What can be shown. Waiting has two graphs: who caused it, and who suffered it. */
const views = {
  waiting: ["caused", "waited"],
  held: ["held"],
  native: ["native"],
  blocked: ["blocked"],
} as const satisfies Record<string, Weight[]>;
type View = keyof typeof views;

interface Props {
  tree: CallTree;
  /** Says what the tree is of. */
  children?: ComponentChildren;
  source?: (frame: Frame) => ComponentChildren;
  actions?: (weight: Weight) => ComponentChildren;
}

/** Flame graphs of a call tree. Until the reader chooses, they show what has most to say. */
export function FlameView({ tree, children, source, actions }: Props) {
  const [chosen, choose] = useState<View>();
  const [withLibraries, setWithLibraries] = useState(false);
  const view = chosen ?? mostTelling(tree);
  if (tree.nodes.length === 0) return <p class="muted">{t.diagnosis.noFunctions}</p>;
  return (
    <div class="flame-view">
      <div class="row">
        <Segmented
          label={t.flame.weight}
          options={(Object.keys(views) as View[]).map((value) => ({ value, label: t.flame[`${value}View`] }))}
          value={view}
          onChange={choose}
        />
        {tree.nodes.some(({ library }) => library) && (
          <label class="row small">
            <input type="checkbox" checked={withLibraries} onChange={() => setWithLibraries(!withLibraries)} />
            {t.flame.withLibraries}
          </label>
        )}
        {children}
      </div>
      <div class="flame-graphs">
        {views[view].map((weight) => (
          <Graph key={weight} {...{ tree, weight, withLibraries, source, actions }} />
        ))}
      </div>
      <p class="small muted">{t.flame.hint}</p>
    </div>
  );
}

/** Waiting for the GIL, unless there is little of it. Otherwise the view with most time. */
function mostTelling({ nodes }: CallTree): View {
  const total = (weight: Weight) => nodes.reduce((sum, node) => sum + (node[`${weight}_s`] ?? 0), 0);
  const most = (["held", "native", "blocked"] as const).reduce((a, b) => (total(b) > total(a) ? b : a));
  return total("caused") > total(most) / 20 ? "waiting" : most;
}

function nameOf({ frame, caller }: Bar): string {
  if (frame) return functionName(frame.function);
  return caller ? t.flame.libraries : t.flame.all;
}

function Graph({ tree, weight, withLibraries, source, actions }: Props & { weight: Weight; withLibraries: boolean }) {
  const root = useMemo(() => barsOf(tree, weight, withLibraries), [tree, weight, withLibraries]);
  const [zoomedId, zoom] = useState("");
  const [pickedId, pick] = useState<string>();
  const [pointedId, point] = useState<string>();
  const graph = useRef<HTMLDivElement>(null);
  const zoomed = find(root, zoomedId);
  const placed = place(zoomed);
  const wanted = pickedId === undefined ? costliest(root) : find(root, pickedId);
  const picked = placed.some(({ bar }) => bar === wanted) ? wanted : zoomed;
  const told = pointedId === undefined ? picked : find(root, pointedId);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" && zoomed !== root) zoom("");
    else if (!event.key.startsWith("Arrow")) return;
    // The page's own arrow keys move the playhead.
    event.preventDefault();
    event.stopPropagation();
    point(undefined);
    const next = neighbour(placed, picked, event.key);
    graph.current?.querySelectorAll("button")[placed.findIndex(({ bar }) => bar === next)]?.focus();
  };

  return (
    <section class="flame" data-weight={weight} aria-label={t.flame[`${weight}Title`]}>
      <div class="row">
        <h3>{t.flame[`${weight}Title`]}</h3>
        {tree.sampled && (weight === "caused" || weight === "held") && (
          <span class="badge warn" title={t.diagnosis.sampledMeans}>
            {t.diagnosis.sampled}
          </span>
        )}
        {root.time > 0 && <span class="flame-actions">{actions?.(weight)}</span>}
      </div>
      <p class="small muted">{root.time > 0 ? t.flame[`${weight}Means`] : t.flame.none}</p>
      {root.time > 0 && (
        <>
          <div
            ref={graph}
            class="flame-bars"
            style={{ "--rows": 1 + Math.max(...placed.map(({ depth }) => depth)) }}
            onKeyDown={onKeyDown}
            onPointerLeave={() => point(undefined)}
          >
            {placed.map(({ bar, depth, left, width }) => (
              <button
                key={bar.id}
                type="button"
                data-kind={bar.library || !bar.frame ? "library" : "own"}
                aria-current={bar === picked}
                aria-label={`${nameOf(bar)}, ${seconds(bar.time)}, ${percent(bar.time / root.time)}`}
                tabIndex={bar === picked ? 0 : -1}
                style={{ "--depth": depth, left: `${100 * left}%`, width: `${100 * width}%` }}
                onPointerMove={() => point(bar.id)}
                onFocus={() => pick(bar.id)}
                onClick={() => {
                  pick(bar.id);
                  zoom(bar === zoomed ? "" : bar.id);
                }}
              >
                <span>
                  {nameOf(bar)} <small>{percent(bar.time / root.time)}</small>
                </span>
              </button>
            ))}
          </div>
          <p class="flame-told">
            <span>{told.frame ? <SiteName site={{ frame: told.frame }} /> : nameOf(told)}</span>
            <b>{seconds(told.time)}</b>
          </p>
          {picked.frame && !picked.library && source?.(picked.frame)}
        </>
      )}
    </section>
  );
}
