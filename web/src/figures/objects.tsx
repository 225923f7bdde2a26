// Objects as boxes with their counts, and references as arrows.
import { useContext } from "preact/hooks";
import { Tones } from "../explain/parts";
import { count } from "../format";
import { t } from "../i18n";
import { toneStyle } from "../timeline";
import type { CellMoment, HeapMoment, HeapSummary } from "../wire";
import { Arrow, clipped, Frame, type MomentSubject } from "./parts";

const maxObjects = 2;
const maxUsers = 3;

function verdictOf({ value = 0, expected = 0, freed }: CellMoment): string {
  if (freed) return t.figures.freedInUse(expected);
  if (value === expected) return t.figures.countIsRight(expected);
  return (value > expected ? t.figures.countTooHigh : t.figures.countTooLow)(count(value), expected);
}

/** A shared object, with an arrow from the name that holds it and from each thread that has a reference just now. */
function SharedObject({ object, users }: { object: CellMoment; users: string[] }) {
  const tones = useContext(Tones);
  const { name, value = 0, expected = 0, freed, holders = [] } = object;
  const held = (thread: string) => holders.find((holder) => holder.thread === thread)?.value ?? 0;
  const threads = [...new Set([...holders.map(({ thread }) => thread), ...users])].slice(0, maxUsers).sort();
  const height = Math.max((threads.length + 1) * 40, 100);
  const middleOf = (row: number) => ((row + 0.5) * height) / (threads.length + 1);
  const arrow = (row: number) => (
    <Arrow from={{ x: 118, y: middleOf(row) }} to={{ x: 186, y: height / 2 + (middleOf(row) - height / 2) * 0.45 }} />
  );
  const wrong = value !== expected || !!freed;
  return (
    <Frame kind="object" title={t.figures.object} means={t.figures.objectMeans}>
      <svg viewBox={`0 0 300 ${height}`} role="img" aria-label={verdictOf(object)}>
        <g class="drawing-name">
          <rect x="2" y={middleOf(0) - 14} width="116" height="28" rx="5" />
          <text x="60" y={middleOf(0)}>
            {clipped(name, 12)}
          </text>
          {arrow(0)}
        </g>
        {threads.map((thread, i) => (
          <g key={thread} class="drawing-thread" style={toneStyle(tones.get(thread))}>
            <rect x="2" y={middleOf(i + 1) - 14} width="116" height="28" rx="14" />
            <text x="60" y={middleOf(i + 1)}>
              {clipped(thread, 10)}
              {held(thread) > 1 && ` ×${held(thread)}`}
            </text>
            {held(thread) > 0 && arrow(i + 1)}
          </g>
        ))}
        <g class="drawing-box" data-wrong={wrong} data-freed={!!freed} transform={`translate(242 ${height / 2})`}>
          <rect x="-55" y="-46" width="110" height="92" rx="9" />
          <text y="-28">{freed ? t.figures.freed : t.figures.anObject}</text>
          <text y="3" class="drawing-big">
            {count(value)}
          </text>
          <text y="31">{t.figures.itsCount}</text>
        </g>
      </svg>
      <p class="drawing-verdict" data-good={!wrong}>
        {verdictOf(object)}
      </p>
    </Frame>
  );
}

export function Objects({ moment, show }: MomentSubject) {
  const users = moment.threads.map(({ name }) => name).filter((name) => !show.hide?.includes(name));
  return moment.objects
    .slice(0, maxObjects)
    .map((object) => <SharedObject key={object.name} object={object} users={users} />);
}

type Fate = "kept" | "freed_at_once" | "garbage" | "collected";

function Small({ x, count, gone }: { x: number; count: number; gone: boolean }) {
  return (
    <g class="drawing-box" data-freed={gone} transform={`translate(${x} 20)`}>
      <rect x="-14" y="-14" width="28" height="28" rx="5" />
      <text>{count}</text>
    </g>
  );
}

/** A few objects of one fate: held by the program, held by nothing, or held only by each other. */
function Sample({ fate }: { fate: Fate }) {
  const link = (from: number, to: number, y = 20) => <Arrow from={{ x: from, y }} to={{ x: to, y }} />;
  if (fate === "kept") {
    return (
      <>
        <g class="drawing-name">
          <rect x="1" y="6" width="78" height="28" rx="5" />
          <text x="40" y="20">
            {t.figures.program}
          </text>
        </g>
        {link(79, 105)}
        <Small x={120} count={1} gone={false} />
      </>
    );
  }
  if (fate === "freed_at_once") return [24, 72, 120].map((x) => <Small key={x} x={x} count={0} gone />);
  return (
    <g opacity={fate === "collected" ? 0.6 : 1}>
      {[40, 104].map((x) => (
        <Small key={x} x={x} count={1} gone={fate === "collected"} />
      ))}
      {link(55, 89, 13)}
      {link(89, 55, 27)}
    </g>
  );
}

function Heap({ heap, whole }: { heap: HeapMoment; whole: HeapSummary | undefined }) {
  const occurs = (fate: Fate) =>
    !!(heap.objects[fate] || whole?.objects[fate] || (fate === "garbage" && whole?.objects.collected));
  const fates = (["kept", "freed_at_once", "garbage", "collected"] as const).filter(occurs);
  return (
    <Frame kind="heap" title={t.figures.heap} means={t.figures.heapMeans}>
      {fates.map((fate) => (
        <div key={fate} class="drawing-fate" data-fate={fate}>
          <svg viewBox="0 0 140 40" aria-hidden="true">
            <Sample fate={fate} />
          </svg>
          <p>
            <b>× {count(heap.objects[fate] ?? 0)}</b> {t.figures[fate]}
          </p>
        </div>
      ))}
      <p class="drawing-verdict" data-good={heap.collector === undefined}>
        {heap.collector === undefined
          ? whole && t.figures.collections(count(whole.pauses_s.count))
          : t.figures.collecting(heap.collector)}
      </p>
    </Frame>
  );
}

export function Heaps({ moment, track }: MomentSubject) {
  const wholeOf = (name: string) => track.result.value?.heaps.find(({ interpreter }) => interpreter === name);
  return moment.heaps
    .slice(0, maxObjects)
    .map((heap) => <Heap key={heap.interpreter} heap={heap} whole={wholeOf(heap.interpreter)} />);
}
