import type { ComponentChildren } from "preact";
import type { Track } from "../state/track";
import { Term } from "../ui/term";
import type { Moment, Show } from "../wire";

/** What every figure is drawn from. */
export interface Subject {
  track: Track;
  show: Show;
  /** The playhead. */
  timeNs: number;
}

/** A figure of how things stand, which the server has to be asked about. */
export interface MomentSubject extends Subject {
  moment: Moment;
}

interface FrameProps {
  kind: string;
  title: string;
  means: string;
  children: ComponentChildren;
}

export function Frame({ kind, title, means, children }: FrameProps) {
  return (
    <figure class={`drawing drawing-${kind}`}>
      <figcaption>
        <Term means={means}>{title}</Term>
      </figcaption>
      {children}
    </figure>
  );
}

interface BarProps {
  name: ComponentChildren;
  text: string;
  /** Left out, there is nothing to compare with, and no bar. */
  share: number | undefined;
  kind?: "bad" | "outline";
  style?: Record<string, string>;
}

/** A labelled figure, over a bar of its size. */
export function Bar({ name, text, share, kind, style }: BarProps) {
  return (
    <div class="drawing-bar" data-kind={kind} style={style}>
      <span>{name}</span>
      <b>{text}</b>
      {share !== undefined && <i style={{ width: `${100 * Math.min(Math.max(share || 0, 0), 1)}%` }} />}
    </div>
  );
}

export interface Point {
  x: number;
  y: number;
}

/** A straight arrow of a drawing in SVG. It takes the current colour. */
export function Arrow({ from, to, dashed }: { from: Point; to: Point; dashed?: boolean }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g class="drawing-arrow" transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}>
      <path d={`M0 0H${length - 8}`} stroke-dasharray={dashed ? "6 4" : undefined} />
      <path d={`M${length} 0l-10-5.5v11z`} stroke="none" />
    </g>
  );
}

/** Shortens a name in the middle, to so many letters. */
export function clipped(name: string, most: number): string {
  return name.length <= most ? name : `${name.slice(0, most - 4)}…${name.slice(-3)}`;
}
