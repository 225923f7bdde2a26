import type { CycleLink } from "../wire";
import type { Brush } from "./brush";
import { inNanoseconds } from "./findings";
import { threadName } from "./labels";
import { word } from "./look";
import type { Picture } from "./picture";

/** How far an arrow bows out, at scale 1. */
const bow = 34;

/** An arrow that bows out to one side, from one lane's middle to another's. */
function paintBow(brush: Brush, x: number, from: number, to: number, out: number): void {
  const { context, scale } = brush;
  const [side, head] = [Math.sign(out), 9 * scale];
  const shaft = new Path2D(`M${x} ${from}C${x + out} ${from} ${x + out} ${to} ${x + side * head} ${to}`);
  const tip = new Path2D(`M${x} ${to}l${side * head * 1.2} ${-head * 0.7}v${head * 1.4}z`);
  for (const [ink, width] of [
    ["surface", 6],
    ["bad", 3],
  ] as const) {
    Object.assign(context, { strokeStyle: brush.colour(ink), lineWidth: width * scale, lineCap: "round" });
    context.stroke(shaft);
    context.lineWidth = (width - 2.5) * scale;
    context.stroke(tip);
  }
  context.fillStyle = brush.colour("bad");
  context.fill(tip);
}

/** Draws each deadlock as a ring: an arrow from each thread to the one that it waits for. */
export function paintCycles(brush: Brush, { findings, rows, time, layout }: Picture): void {
  const { scale } = brush;
  const rowOf = (thread: number) =>
    rows.find(({ lane }) => lane.kind === "thread" && !lane.members && lane.index === thread);
  const middleOf = (thread: number) => {
    const row = rowOf(thread);
    return row && row.top + row.height / 2;
  };
  const textOf = (wait: CycleLink) => word("waitsFor", wait.on ?? threadName(layout.meta, wait.for));
  for (const finding of findings) {
    const [closed, cycle] = [time.x(inNanoseconds(finding).start), finding.cycle ?? []];
    if (closed > time.right) continue;
    const texts = cycle.map((wait) => brush.fit(textOf(wait), (time.right - time.left) / 3, 13, 700));
    const reach = Math.max(...texts.map((text) => brush.measure(text, 13, 700))) + (bow + 24) * scale;
    const centre = Math.min((Math.max(closed, time.left) + time.right) / 2, time.right - reach);
    cycle.forEach((wait, i) => {
      const [from, to, text = ""] = [middleOf(wait.thread), middleOf(wait.for), texts[i]];
      if (from === undefined || to === undefined || from === to) return;
      const side = Math.sign(to - from);
      paintBow(brush, centre + side * 6 * scale, from, to, side * bow * scale);
      const width = brush.measure(text, 13, 700) + 14 * scale;
      const x = centre + side * (bow + 4) * scale - (side < 0 ? width : 0);
      // In a tall lane it stands clear of the other labels.
      const low = from + (rowOf(wait.thread)?.height ?? 0) / 2 - 11 * scale;
      brush.tag(text, x, Math.max(low, from), brush.colour("bad"));
    });
  }
}
