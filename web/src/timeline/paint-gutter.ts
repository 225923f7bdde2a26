import { compact, count, shortName } from "../format";
import type { Brush } from "./brush";
import { nameHeight } from "./geometry";
import { bareLaneName, laneFigure, priorityName } from "./labels";
import { look, paintOf, rules, word } from "./look";
import type { Picture, Shown } from "./picture";
import { shortenApart } from "./shorten";

/** The middle of the line that holds a row's name when names stand above lanes. */
export function nameLine(row: Shown, scale: number): number {
  return row.top - row.band - (nameHeight * scale) / 2 + (row.band > 0 ? 2 * scale : 0);
}

function paintChevron(brush: Brush, x: number, y: number, open: boolean): void {
  const { context, scale } = brush;
  const [a, b] = [4 * scale, 2 * scale];
  Object.assign(context, {
    strokeStyle: brush.colour("accent"),
    lineWidth: 2 * scale,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke(
    new Path2D(open ? `M${x - a} ${y - b}l${a} ${a}l${a} ${-a}` : `M${x - b} ${y - a}l${a} ${a}l${-a} ${a}`),
  );
}

/** Counts the row's most telling marks, beside the band that shows them. */
function paintTally(brush: Brush, { geometry }: Picture, row: Shown): void {
  const [top] = [...row.profile.marks]
    .flatMap(([klass, { total }]) => {
      const mark = look.marks[klass];
      return mark && mark.rank >= rules.countedRank && total >= 1.5 ? { mark, total } : [];
    })
    .sort((a, b) => b.mark.rank - a.mark.rank);
  if (!top || row.band < 13 * brush.scale) return;
  const text = top.total < 1e4 ? count(top.total) : compact(top.total);
  const [x, y] = [geometry.left - 8 * brush.scale, row.top - row.band / 2];
  brush.text(text, x, y, { colour: brush.markColour(top.mark), weight: 600, align: "right" });
  brush.glyph(top.mark, x - brush.measure(text, 12, 600) - 9 * brush.scale, y, 11 * brush.scale);
}

/** Rules off a process's lanes from those above. */
function paintHeading(brush: Brush, { geometry }: Picture, row: Shown, heading: string): void {
  const { scale } = brush;
  const y = row.top - row.band - nameHeight * scale * (geometry.narrow ? 1.5 : 0.5);
  const text = heading === "main" ? word("firstProcess") : heading;
  brush.text(text, 0, y, { colour: brush.colour("muted"), weight: 600, rim: true });
  const x = brush.measure(text, 12, 600) + 8 * scale;
  brush.box(brush.colour("line"), x, Math.round(y), geometry.right - x, 1);
}

/** Writes a row's name, and the figure that sums it up over the view. */
export function paintName(brush: Brush, picture: Picture, row: Shown): void {
  const { geometry, layout } = picture;
  const { scale, theme } = brush;
  const { lane } = row;
  const twoLines = !geometry.narrow && row.height >= rules.twoLineHeight * scale;
  const middle = row.top + row.height / 2;
  const y = geometry.narrow ? nameLine(row, scale) : twoLines ? middle - 7.5 * scale : middle;
  const edge = geometry.narrow ? geometry.right : geometry.left - 8 * scale;
  const x = (geometry.narrow && lane.kind !== "thread" && !lane.members ? 0 : 14) * scale;
  if (row.heading) paintHeading(brush, picture, row, row.heading);
  if (lane.members) {
    paintChevron(brush, 5 * scale, y, picture.opened.includes(lane.id));
  } else if (
    lane.kind === "thread" &&
    !row.member &&
    (layout.meta.console ?? geometry.rows.some(({ lane: { kind } }) => kind === "gil" || kind === "lock"))
  ) {
    // The colour that the thread has in the lanes of GILs and locks, and in a program's code.
    const tone = paintOf("gil", layout.tones[lane.index] ?? 0).fill[theme];
    brush.box(tone, 0, y - 4.5 * scale, 9 * scale, 9 * scale, 4.5 * scale);
  }

  const nameRoom = geometry.narrow ? (edge - x) * 0.55 : edge - x + 4 * scale;
  const weight = row.member || lane.kind === "core" || lane.kind === "load" ? 500 : 650;
  const full = bareLaneName(lane, layout);
  const whole = brush.measure(full, 12, weight) > nameRoom ? shortName(full) : full;
  // A smaller name is better than a shortened one.
  const size = row.member || brush.measure(whole, 13, weight) > nameRoom ? 12 : 13;
  const others = picture.rows.map((other) => shortName(bareLaneName(other.lane, layout)));
  const name = shortenApart(whole, others, (text) => brush.measure(text, size, weight) <= nameRoom);
  brush.text(name, x, y, { colour: brush.colour(row.member ? "muted" : "text"), size, weight, rim: geometry.narrow });

  const muted = brush.colour("muted");
  const after = x + brush.measure(name, size, weight) + 6 * scale;
  const priority = row.member ? "" : priorityName(lane, layout);
  const tagged = priority !== "" && after + brush.measure(priority, 12, 600) <= edge + 6 * scale;
  if (tagged) brush.text(priority, after, y, { colour: brush.colour("accent"), weight: 600 });
  const figures = row.profile.means.size > 0 ? laneFigure(lane, row.profile, layout) : [];
  const room = twoLines ? edge - x : edge - after - (tagged ? brush.measure(priority, 12, 600) + 6 * scale : 0);
  const figure = figures
    .slice(twoLines || geometry.narrow ? 0 : 1)
    .find((text) => brush.measure(text, 12, 400) <= room);
  if (figure && twoLines) brush.text(figure, x, middle + 7.5 * scale, { colour: muted, weight: 400 });
  else if (figure) brush.text(figure, edge, y, { colour: muted, weight: 400, align: "right", rim: geometry.narrow });
  if (!geometry.narrow) paintTally(brush, picture, row);
}
