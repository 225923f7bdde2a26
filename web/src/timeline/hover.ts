// What lies under the pointer, and the words that explain it.
import { compact, duration, percent } from "../format";
import { localized } from "../i18n";
import type { Lane } from "../wire";
import { lengthOf, type Range } from "./axis";
import type { Flag } from "./findings";
import { className, laneName, markText, siteText, stateLabel, threadName, toneOf } from "./labels";
import { findingLabel, look, paintOf, phrase, word, type MarkLook, type Paint } from "./look";
import { stackOrder } from "./paint-lane";
import { markBox, markRuns } from "./paint-marks";
import { nameLine } from "./paint-gutter";
import { variableHit } from "./paint-variables";
import { showsLevels, type Span } from "./profile";
import { drawnUntil, type Picture, type Shown } from "./picture";
import { exactTime } from "./ticks";

export interface Tip {
  title: string;
  sample?: Paint | MarkLook;
  figures?: { sample: Paint | MarkLook; label: string; value: string }[];
  text: string[];
  footnote?: string;
}

export interface CodePlace {
  thread: number;
  t_ns?: number;
  line?: number;
}

export interface Hit {
  tip: Tip;
  /** What a click opens or zooms to. */
  flag?: Flag;
  fold?: Lane;
  /** What is outlined, and what a double click zooms to. */
  span?: { row: Shown; range: Range };
  /** Whose code a click shows, and when, if that is not the time under the pointer. */
  code?: CodePlace;
}

function levelText(lane: Lane, level: number): string {
  return lane.kind === "load" ? percent(level / 1000) : compact(level * (lane.members?.length ?? 1));
}

function spanTip({ layout }: Picture, lane: Lane, span: Span): Tip {
  const { meta } = layout;
  const name = laneName(lane, layout);
  const tip = {
    sample: paintOf(lane.kind, span.class, toneOf(lane, layout, span)),
    footnote: span.endless
      ? word("stalled")
      : word("lasts", duration(lengthOf(span)), exactTime(span.start, lengthOf(span) / 100)),
  };
  switch (lane.kind) {
    case "thread": {
      const text = [siteText(span), phrase(look.states[span.class]?.explain)].filter(Boolean);
      return { ...tip, title: `${name} · ${stateLabel(span, meta)}`, text };
    }
    case "gil":
    case "lock": {
      const owner = span.class === 0 ? word("free") : word("heldBy", threadName(meta, span.ref));
      return { ...tip, title: `${name} · ${owner}`, text: [phrase(look.reasons[span.value])] };
    }
    case "core": {
      const use = look.uses[span.class];
      const title = [name, span.class > 0 && threadName(meta, span.ref), phrase(use?.label)]
        .filter(Boolean)
        .join(" · ");
      return { ...tip, title, text: [phrase(use?.explain)] };
    }
    case "queue":
    case "load": {
      const known = span.class > 0 || lane.kind === "queue";
      const text = known ? [`${word(lane.kind === "load" ? "load" : "items")}: ${levelText(lane, span.ref)}`] : [];
      return { ...tip, title: name, text };
    }
  }
}

function blendTip(picture: Picture, { lane, profile }: Shown, t: number): Tip {
  const cell = profile.cells.at(t);
  const figures: Tip["figures"] = [];
  for (const klass of stackOrder(lane, profile).reverse()) {
    const share = profile.shares.get(klass)?.[cell] ?? 0;
    const value = showsLevels(lane) ? levelText(lane, share) : percent(Math.round(share * 1e9) / 1e9);
    if (share > 0)
      figures.push({
        sample: paintOf(lane.kind, klass, toneOf(lane, picture.layout)),
        label: className(lane, klass, picture.layout),
        value,
      });
  }
  const [from, to] = [Math.max(cell - 3, 0), cell + 4];
  for (const [klass, { counts }] of profile.marks) {
    const mark = look.marks[klass];
    const count = Math.round(counts.subarray(from, to).reduce((sum, n) => sum + n, 0));
    if (mark && count > 0) figures.push({ sample: mark, label: phrase(mark.label), value: `×${compact(count)}` });
  }
  const footnote = word(
    picture.notice === "coarse" ? "coarse" : lane.members ? "foldBlend" : "blend",
    duration((to - from) * profile.cells.size),
  );
  return { title: laneName(lane, picture.layout), figures, text: [], footnote };
}

function markHit(picture: Picture, row: Shown, x: number): Hit | null {
  const { time, layout } = picture;
  let best: Hit | null = null;
  let nearest = Infinity;
  for (const { mark, form, size, instants, counts } of markRuns(row, time)) {
    if (form === "density") {
      if ((counts[row.profile.cells.at(time.time(x))] ?? 0) > 0.02)
        best ??= { tip: blendTip(picture, row, time.time(x)) };
      continue;
    }
    for (const instant of instants) {
      const distance = Math.abs(time.x(instant.at) - x);
      if (distance > size * 0.7 || distance > nearest) continue;
      nearest = distance;
      const title = `${laneName(row.lane, layout)} · ${phrase(mark.label)}`;
      const footnote = exactTime(instant.at, instant.ref === undefined ? row.profile.cells.size * 10 : 1);
      best = { tip: { title, sample: mark, text: [markText(mark.explain, instant, layout.meta)], footnote } };
    }
  }
  return best;
}

function nameHit({ layout, opened }: Picture, { lane }: Shown): Hit {
  const title = laneName(lane, layout);
  if (!lane.members) return { tip: { title, text: [], footnote: word("figures") } };
  return {
    fold: lane,
    tip: { title, text: [], footnote: word(opened.includes(lane.id) ? "close" : "open") },
  };
}

/** The thread that a lane is of, or that has its GIL, lock or core during a span. */
function codeOf({ kind, index, members }: Lane, span?: Span): CodePlace | undefined {
  if (members || kind === "queue" || kind === "load") return undefined;
  if (kind === "thread") return { thread: index };
  return span?.class ? { thread: span.ref } : undefined;
}

export function hitAt(picture: Picture, flags: readonly Flag[], scale: number, x: number, y: number): Hit | null {
  const { geometry, time } = picture;
  const flag = flags.find(
    ({ left, top, width, height }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );
  if (flag) {
    const { kind, texts } = flag.finding;
    const sentence = localized(texts);
    return {
      flag,
      tip: { title: findingLabel(kind), text: [sentence], footnote: word("zoomToFinding") },
    };
  }
  if (y < geometry.lanes.top) return variableHit(picture, scale, x, y);
  const named = picture.rows.find((row) =>
    geometry.narrow
      ? !row.slim && Math.abs(y - nameLine(row, scale)) < 9 * scale
      : x < geometry.left && y >= row.top && y < row.top + row.height,
  );
  if (named) return nameHit(picture, named);

  const row = picture.rows.find(({ top, band, height }) => y >= top - band && y < top + height);
  const t = time.time(x);
  if (!row || x < time.left || x > time.right) return null;
  const box = markBox(row);
  const mark = y < box.top + box.height ? markHit(picture, row, x) : null;
  if (mark || y < row.top || t > drawnUntil(picture.layout)) return mark;
  // A sliver is hard to point at, so it wins from a little way off.
  const slack = 2 / time.pixelsPerNs;
  const span =
    row.profile.spans.find((span) => lengthOf(span) < slack && Math.abs((span.start + span.end) / 2 - t) < slack) ??
    row.profile.spans.find((span) => span.start <= t && t < span.end);
  if (span) return { tip: spanTip(picture, row.lane, span), span: { row, range: span }, code: codeOf(row.lane, span) };
  return row.profile.dense ? { tip: blendTip(picture, row, t), code: codeOf(row.lane) } : null;
}
