import { createContext, type ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { count } from "../format";
import { t } from "../i18n";
import { themed, toneStyle, type Sample } from "../timeline";
import type { Layout } from "../wire";

/** Each thread's tone, by its name, which is all that a moment gives of it. */
export const Tones = createContext<ReadonlyMap<string, number | undefined>>(new Map());

export function tonesByName(layout: Layout | null | undefined): Map<string, number | undefined> {
  return new Map(layout?.meta.threads.map(({ name }, i) => [name, layout.tones[i]]));
}

/** A thread's name, after a dot of its colour. */
export function ThreadName({ name, class: kind = "" }: { name: string; class?: string }) {
  return (
    <b class={`explain-thread ${kind}`} style={toneStyle(useContext(Tones).get(name))}>
      {name}
    </b>
  );
}

export function Panel({ kind, title, children }: { kind: string; title: string; children: ComponentChildren }) {
  return (
    <div class={`explain-panel explain-${kind}`} role="group" aria-label={title}>
      <p class="explain-title">{title}</p>
      {children}
    </div>
  );
}

/** A name on the left, and what is so of it on the right. */
export function Row({ name, children }: { name: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="explain-row">
      <span class="explain-name">{name}</span>
      <span class="explain-value">{children}</span>
    </div>
  );
}

/** The timeline's colour for a thread's state or a core's use. */
export function Swatch({ look: { fill, label } }: { look: Sample }) {
  return <span class="explain-swatch" role="img" aria-label={label} style={{ background: themed(fill) }} />;
}

/** A bar that only repeats the figure beside it. */
export function Gauge({ share }: { share: number }) {
  return (
    <span class="explain-gauge" aria-hidden="true">
      <span style={{ width: `${100 * Math.min(Math.max(share, 0), 1)}%` }} />
    </span>
  );
}

export function More({ shown, of }: { shown: number; of: number }) {
  return of > shown ? <p class="muted small">{t.explain.more(count(of - shown))}</p> : null;
}
