import { useContext } from "preact/hooks";
import { Tones } from "../explain/parts";
import { useMoment } from "../explain/use-moment";
import { duration } from "../format";
import { t } from "../i18n";
import { toneStyle } from "../timeline";
import { Arrow, clipped, Frame, type MomentSubject, type Point } from "./parts";
import { waitGraph, type Edge, type Node } from "./wait-graph";

const half = { width: 46, height: 14 };

/** Where the line from one node's middle to another's leaves the first. */
function rim(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const part = Math.min((half.width + 3) / Math.abs(dx), (half.height + 3) / Math.abs(dy));
  return { x: from.x + dx * part, y: from.y + dy * part };
}

function Link({ edge, place }: { edge: Edge; place: (node: Node) => Point }) {
  const [a, b] = [place(edge.from), place(edge.to)];
  const [from, to, waits] = [rim(a, b), rim(b, a), edge.from.kind === "thread"];
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  // The words stand outside the ring.
  const side = Math.sign(Math.round(x));
  return (
    <g class="drawing-link" data-circular={edge.circular}>
      <Arrow from={from} to={to} dashed={waits} />
      <text x={x + side * 9} y={y + (y > 1 ? 8 : -9)} style={{ textAnchor: ["end", "middle", "start"][side + 1] }}>
        {waits ? t.figures.waitsFor : t.figures.heldBy}
      </text>
    </g>
  );
}

/** Once every lock is free again, the last wait says more than a ring without arrows. */
export function Waits(subject: MomentSubject) {
  const { locks, lock_waited_ns } = subject.moment;
  const url = subject.track.run.value?.url;
  const idle = locks.every(({ owner }) => owner === undefined);
  return idle && lock_waited_ns && url ? (
    <LastWait {...subject} url={url} at={lock_waited_ns} />
  ) : (
    <Ring {...subject} title={t.figures.waits} />
  );
}

function LastWait({ url, at, ...subject }: MomentSubject & { url: string; at: number }) {
  const { moment = subject.moment } = useMoment(url, at);
  return <Ring {...subject} moment={moment} title={t.figures.lastWait(duration(at))} />;
}

/** Threads and locks around a ring, with arrows for who waits for what and who holds it. */
function Ring({ moment, show, track, title }: MomentSubject & { title: string }) {
  const tones = useContext(Tones);
  const { nodes, edges } = waitGraph(moment, show.hide);
  if (!nodes.some(({ kind }) => kind === "lock")) return null;
  const tall = nodes.length > 6 ? 125 : nodes.length > 4 ? 95 : 70;
  const place = (node: Node): Point => {
    // Three make a roof, so that none stands between the others.
    const angle = (2 * Math.PI * nodes.indexOf(node)) / Math.max(nodes.length, 4);
    return { x: -104 * Math.cos(angle), y: -tall * Math.sin(angle) };
  };
  const circular = edges.some((edge) => edge.circular);
  // A ring that a timeout will open is no deadlock.
  const deadlock = circular && track.findings.value.some(({ kind }) => kind === "deadlock");
  const verdict = deadlock ? t.figures.deadlock : circular ? t.figures.circle : t.figures.noCircle;
  const height = (nodes.length > 3 ? 2 * tall : tall) + 40;
  return (
    <Frame kind="waits" title={title} means={t.figures.waitsMeans}>
      <svg viewBox={`-160 ${-tall - 20} 320 ${height}`} role="img" aria-label={verdict}>
        {edges.map((edge) => (
          <Link key={nodes.indexOf(edge.from)} edge={edge} place={place} />
        ))}
        {nodes.map((node, i) => {
          const [{ x, y }, thread] = [place(node), node.kind === "thread"];
          return (
            <g
              key={i}
              class={thread ? "drawing-thread" : "drawing-name"}
              style={thread ? toneStyle(tones.get(node.name)) : undefined}
              transform={`translate(${x} ${y})`}
            >
              <rect
                x={-half.width}
                y={-half.height}
                width={2 * half.width}
                height={2 * half.height}
                rx={thread ? 14 : 4}
              />
              {!thread && <path class="drawing-padlock" d="M-41-2h11v9h-11zM-38.5-2v-2.5a3 3 0 0 1 6 0V-2" />}
              <text x={thread ? 0 : 8}>{clipped(node.name, thread ? 10 : 8)}</text>
            </g>
          );
        })}
      </svg>
      <p class="drawing-verdict" data-good={!circular}>
        {verdict}
      </p>
    </Frame>
  );
}
