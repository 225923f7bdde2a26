import "uplot/dist/uPlot.min.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { useRem } from "../ui/use-rem";
import type { Figure } from "../wire";

/** Lines differ by dash as well as colour. */
const inks = {
  light: ["#3548cf", "#c2570c", "#0b7d5c", "#a8329c", "#5a5f6c"],
  dark: ["#9aa8ff", "#ffab66", "#5fdcb0", "#f08be4", "#a0a7b8"],
};
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enums exist only in its types.
const logScale: uPlot.Scale = { distr: 3 };
const dashes = [[], [8, 5], [2, 5], [12, 4, 2, 4]];

export interface Line {
  name: string;
  /** One for each label, or undefined until that point has finished. */
  figures: (Figure | undefined)[];
  /** For each label, whether the point has a warning. */
  marked: boolean[];
}

interface Props {
  title: string;
  axis: string;
  labels: string[];
  lines: Line[];
  format: (value: number) => string;
  onPick: (line: number, label: number) => void;
}

/** In CSS pixels from the top of the plot. A point without a value lies above it, off the scale. */
function heightOf(plot: uPlot, { mean }: Figure, rem: number): number {
  return mean === undefined ? -1.4 * rem : plot.valToPos(mean, "y");
}

interface Marking {
  rem: number;
  font: string;
  muted: string;
  inkOf: (line: number) => string;
}

/** Draws a cross on each point that has a warning, and names the row of those without a value. */
function drawCrosses(plot: uPlot, lines: Line[], { rem, font, muted, inkOf }: Marking): void {
  const { ctx, bbox } = plot;
  const arm = 0.4 * rem;
  ctx.save();
  ctx.translate(bbox.left, bbox.top);
  ctx.scale(uPlot.pxRatio, uPlot.pxRatio);
  ctx.lineWidth = 2;
  ctx.setLineDash([]);
  lines.forEach(({ figures, marked }, line) => {
    ctx.strokeStyle = inkOf(line);
    figures.forEach((figure, label) => {
      if (!figure || !marked[label]) return;
      const [x, y] = [plot.valToPos(label, "x"), heightOf(plot, figure, rem)];
      ctx.stroke(new Path2D(`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`));
    });
  });
  const missing = firstMissing(lines);
  if (missing) {
    Object.assign(ctx, { font, fillStyle: muted, textAlign: "right", textBaseline: "middle" });
    ctx.fillText(t.sweep.noValue, -arm, heightOf(plot, missing, rem));
  }
  ctx.restore();
}

function firstMissing(lines: Line[]): Figure | undefined {
  return lines.flatMap(({ figures }) => figures).find((figure) => figure && figure.mean === undefined);
}

/** Means as lines over evenly spaced labels, with a band from the least to the greatest value of the seeds. */
export function Chart({ title, axis, labels, lines, format, onPick }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const theme = useSession().preferences.theme.value;
  const rem = useRem();
  const inkOf = (line: number) => inks[theme][line % inks[theme].length] ?? "";
  const dashOf = (line: number) => dashes[line % dashes.length] ?? [];

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const style = getComputedStyle(element);
    // uPlot scales a font for a high-density screen only if its size is a whole number.
    const font = `${Math.round(0.78 * rem)}px ${style.fontFamily}`;
    const rule = { stroke: style.getPropertyValue("--line"), width: 1 };
    const look = { font, stroke: style.getPropertyValue("--muted"), ticks: { show: false } };
    const means = lines.flatMap(({ figures }) => figures.flatMap((figure) => figure?.mean ?? []));
    const logarithmic = means.length > 0 && Math.min(...means) > 0 && Math.max(...means) > 200 * Math.min(...means);
    const size = () => ({ width: element.clientWidth, height: 17 * rem });
    const edge = { stroke: "transparent", points: { show: false } };
    const plot = new uPlot(
      {
        ...size(),
        padding: [firstMissing(lines) ? 2.2 * rem : null, null, null, null],
        legend: { show: false },
        cursor: { y: false, drag: { x: false }, points: { show: false } },
        scales: {
          x: { time: false, range: [-0.3, labels.length - 0.7] },
          y: logarithmic ? logScale : { range: (_, min, max) => [Math.min(min || 0, 0), max * 1.08 || 1] },
        },
        axes: [
          {
            ...look,
            grid: { show: false },
            size: 2 * rem,
            label: axis,
            labelFont: font,
            labelSize: 1.2 * rem,
            splits: () => labels.map((_, index) => index),
            values: ({ width }) =>
              labels.map((label, index) => (index % Math.ceil((labels.length * 4 * rem) / width) ? "" : label)),
          },
          {
            ...look,
            grid: rule,
            size: 4.2 * rem,
            values: (_, splits: (number | null)[]) =>
              splits.map((value) => (value === null || means.length === 0 ? "" : format(value))),
          },
        ],
        series: [
          {},
          ...lines.flatMap((_, line) => [
            {
              stroke: inkOf(line),
              width: 2,
              dash: dashOf(line),
              points: { show: true, size: rem / 2, fill: inkOf(line) },
            },
            edge,
            edge,
          ]),
        ],
        bands: lines.map((_, line) => ({ series: [3 * line + 2, 3 * line + 3], fill: `${inkOf(line)}30` })),
        hooks: { draw: [(plot) => drawCrosses(plot, lines, { rem, font, muted: look.stroke, inkOf })] },
      },
      [
        labels.map((_, index) => index),
        ...lines.flatMap(({ figures }) =>
          (["mean", "max", "min"] as const).map((key) => figures.map((figure) => figure?.[key] ?? null)),
        ),
      ],
      element,
    );
    plot.root.addEventListener("click", ({ clientX, clientY }) => {
      const box = plot.over.getBoundingClientRect();
      const [offsetX, offsetY] = [clientX - box.left, clientY - box.top];
      if (offsetX < 0 || offsetY > box.height) return; // on an axis
      const label = plot.posToIdx(offsetX);
      const distances = lines.map(({ figures }) => {
        const figure = figures[label];
        return figure ? Math.abs(heightOf(plot, figure, rem) - offsetY) : Infinity;
      });
      onPick(distances.indexOf(Math.min(...distances)), label);
    });
    const resizes = new ResizeObserver(() => plot.setSize(size()));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      plot.destroy();
    };
  });

  return (
    <div>
      <div ref={host} class="sweep-chart" role="img" aria-label={title} />
      <div class="sweep-key" hidden={lines.length < 2}>
        {lines.map(({ name }, line) => (
          <span key={line}>
            <svg viewBox="0 0 32 4" aria-hidden="true">
              <path d="M0 2h32" stroke={inkOf(line)} stroke-width="2.5" stroke-dasharray={dashOf(line).join(" ")} />
            </svg>
            {name}
          </span>
        ))}
      </div>
    </div>
  );
}
