import { compact, count, shortName } from "../format";
import type { Brush } from "./brush";
import { nameHeight } from "./geometry";
import { bareLaneName, crowdSize, laneFigure, priorityName, toneOf } from "./labels";
import { look, rules, threadPaint, word } from "./look";
import type { Picture, Shown } from "./picture";
import { shortenApart, withoutPool } from "./shorten";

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

/** Draws a box around the lanes of each process or interpreter. */
export function paintBoxes(brush: Brush, { geometry, scroll }: Picture): void {
  const { context, scale } = brush;
  Object.assign(context, { strokeStyle: brush.colour("box"), lineWidth: 1.25 * scale });
  context.beginPath();
  for (const { top, height } of geometry.boxes) {
    const width = Math.min(geometry.right + 5, geometry.width - scale) - scale;
    context.roundRect(scale, top - scroll + geometry.lanes.top, width, height, 5 * scale);
  }
  context.stroke();
}

/** Says how many of a fold's threads are drawn under it, beside the middle one. */
function paintSampleName(brush: Brush, { geometry }: Picture, row: Shown): void {
  const at = geometry.rows.findIndex(({ lane }) => lane === row.lane);
  const first = geometry.rows.findLastIndex(({ slim }, i) => i < at && !slim) + 1;
  const after = geometry.rows.findIndex(({ slim }, i) => i > at && !slim);
  const size = (after < 0 ? geometry.rows.length : after) - first;
  if (geometry.narrow || at !== first + (size >> 1)) return;
  brush.text(word("sampleOf", size), 14 * brush.scale, row.top, { colour: brush.colour("muted"), weight: 400 });
}

/** Writes a row's name, and the figure that sums it up over the view. */
export function paintName(brush: Brush, picture: Picture, row: Shown): void {
  const { geometry, layout } = picture;
  const { scale, theme } = brush;
  const { lane } = row;
  if (row.slim) {
    paintSampleName(brush, picture, row);
    return;
  }
  const inset = row.boxed ? 6 * scale : 0;
  const twoLines = !geometry.narrow && row.height >= rules.twoLineHeight * scale;
  const middle = row.top + row.height / 2;
  const y = geometry.narrow ? nameLine(row, scale) : twoLines ? middle - 7.5 * scale : middle;
  const edge = geometry.narrow ? geometry.right - inset : geometry.left - 8 * scale;
  const flush = (geometry.narrow || row.boxed) && lane.kind !== "thread" && !lane.members;
  const x = inset + (flush ? 0 : 14 * scale);
  if (row.heading) {
    const line = row.top - row.band - nameHeight * scale * (geometry.narrow ? 1.5 : 0.5);
    brush.text(row.heading, inset, line, { colour: brush.colour("muted"), weight: 600, rim: true });
  }
  if (lane.members) {
    paintChevron(brush, inset + 5 * scale, y, picture.opened.includes(lane.id));
  } else if (lane.kind === "thread" && !row.member) {
    const { fill } = threadPaint(toneOf(lane, layout));
    brush.box(fill[theme], inset, y - 4.5 * scale, 9 * scale, 9 * scale, 4.5 * scale);
  }

  const nameRoom = geometry.narrow ? (edge - x) * 0.55 : edge - x + 4 * scale;
  const weight = row.member || lane.kind === "core" || lane.kind === "load" ? 500 : 650;
  const crowd = picture.show && twoLines && lane.kind === "thread" ? lane.members : undefined;
  const full = crowd ? lane.name : bareLaneName(lane, layout);
  const whole = brush.measure(full, 12, weight) > nameRoom ? withoutPool(shortName(full)) : full;
  // A smaller name is better than a shortened one.
  const size = row.member || brush.measure(whole, 13, weight) > nameRoom ? 12 : 13;
  const others = picture.rows.map((other) => withoutPool(shortName(bareLaneName(other.lane, layout))));
  const name = shortenApart(whole, others, (text) => brush.measure(text, size, weight) <= nameRoom);
  brush.text(name, x, y, { colour: brush.colour(row.member ? "muted" : "text"), size, weight, rim: geometry.narrow });

  const muted = brush.colour("muted");
  const after = x + brush.measure(name, size, weight) + 6 * scale;
  const priority = row.member ? "" : priorityName(lane, layout);
  const tagged = priority !== "" && after + brush.measure(priority, 12, 600) <= edge + 6 * scale;
  if (tagged) brush.text(priority, after, y, { colour: brush.colour("accent"), weight: 600 });
  const figures = crowd
    ? [crowdSize(crowd, layout.meta)]
    : row.profile.means.size > 0
      ? laneFigure(lane, row.profile, layout)
      : [];
  const room = twoLines ? edge - x : edge - after - (tagged ? brush.measure(priority, 12, 600) + 6 * scale : 0);
  const figure = figures
    .slice(twoLines || geometry.narrow ? 0 : 1)
    .find((text) => brush.measure(text, 12, 400) <= room);
  if (figure && twoLines) brush.text(figure, x, middle + 7.5 * scale, { colour: muted, weight: 400 });
  else if (figure) brush.text(figure, edge, y, { colour: muted, weight: 400, align: "right", rim: geometry.narrow });
  if (!geometry.narrow) paintTally(brush, picture, row);
}
