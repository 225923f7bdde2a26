import { compact } from "../format";
import type { Finding, Range as Seconds } from "../wire";
import type { Range } from "./axis";
import type { Brush } from "./brush";
import { findingRowHeight, type Box } from "./geometry";
import { findingLabel } from "./look";
import type { Scale, Picture } from "./picture";

const rowsMax = 2;

/** A finding's label, which can be clicked. */
export interface Flag extends Box {
  finding: Finding;
  left: number;
  width: number;
}

export function inNanoseconds({ start_s, end_s }: Seconds): Range {
  return { start: Math.round(start_s * 1e9), end: Math.round(end_s * 1e9) };
}

export function findingRows(findings: readonly Finding[]): number {
  return Math.min(new Set(findings.map((finding) => finding.kind)).size, rowsMax);
}

/** The pixels that findings cover, with stretches that touch joined, so that no shade is laid twice. */
export function stretches(findings: readonly Finding[], time: Scale): [number, number][] {
  const episodes = findings
    .flatMap((finding) => (finding.episodes.length > 0 ? finding.episodes : [finding]))
    .map(inNanoseconds)
    .filter(({ start, end }) => end >= time.range.start && start <= time.range.end)
    .sort((a, b) => a.start - b.start);
  const joined: [number, number][] = [];
  for (const { start, end } of episodes) {
    const from = Math.min(time.near(start), time.right - 2);
    const to = Math.max(time.near(end), from + 2);
    const last = joined.at(-1);
    if (last && from <= last[1] + 2) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/** Shades what the findings cover, behind the lanes. */
export function paintShade(brush: Brush, { findings, geometry, time }: Picture): void {
  const top = geometry.findings.top + geometry.findings.height - 2 * brush.scale;
  const bottom = geometry.lanes.top + Math.min(geometry.lanes.height, geometry.rowsHeight);
  for (const [from, to] of stretches(findings, time)) {
    // A shade over everything singles out nothing, so it is kept faint.
    const strength = to - from > (time.right - time.left) * 0.9 ? 0.03 : brush.theme === "dark" ? 0.15 : 0.1;
    brush.box(brush.colour("bad"), from, top, to - from, bottom - top, 0, strength);
  }
}

/** Draws a bar over each finding's episodes, with its name at the first that is in view. */
export function paintFlags(brush: Brush, { findings, geometry, time }: Picture): Flag[] {
  const { scale } = brush;
  const kinds = [...new Set(findings.map((finding) => finding.kind))];
  const flags: Flag[] = [];
  const height = 20 * scale;
  for (const finding of findings) {
    const bars = stretches([finding], time);
    const line = kinds.indexOf(finding.kind) % rowsMax;
    const top = Math.round(geometry.findings.top + ((line + 1) * findingRowHeight - 2) * scale - height);
    for (const [from, to] of bars) brush.box(brush.colour("bad"), from, top + height - 2 * scale, to - from, 2 * scale);

    const rivals = findings.filter((other) => other.kind === finding.kind).length;
    const detail =
      rivals > 1
        ? ` · ${finding.threads[0] ?? ""}`
        : finding.count > 1 && bars.length > 1
          ? ` ×${compact(finding.count)}`
          : "";
    const text = brush.fit(findingLabel(finding.kind) + detail, (time.right - time.left) * 0.8, 12, 700);
    const width = brush.measure(text, 12, 700) + 16 * scale;
    const left = bars
      .map(([from]) => Math.round(Math.min(from, time.right - width)))
      .find((x) =>
        flags.every((flag) => flag.top !== top || x > flag.left + flag.width + 2 || x + width + 2 < flag.left),
      );
    if (left === undefined) continue;
    brush.box(brush.colour("bad"), left, top, width, height, 5 * scale);
    brush.box(brush.colour("bad"), left, top + height / 2, width, height / 2);
    brush.text(text, left + 8 * scale, top + height / 2, { colour: brush.colour("surface"), weight: 700 });
    flags.push({ finding, left, top, width, height });
  }
  return flags;
}
