import "./panes.css";
import type { ComponentChildren, Ref } from "preact";
import { t } from "../i18n";

interface Props {
  title: string;
  /** How far the replay of a long run has come. Until it is there, the contents are of an earlier moment. */
  progress?: number;
  /** The moment that the contents are of. */
  time?: number;
  body?: Ref<HTMLDivElement>;
  children: ComponentChildren;
}

export function Pane({ title, progress, time, body, children }: Props) {
  return (
    <section class="pane" aria-label={title} aria-busy={progress !== undefined} data-t-ns={time}>
      <div class="pane-head">
        <h3 class="eyebrow">{title}</h3>
        {progress !== undefined && (
          <progress aria-label={t.program.replaying} title={t.program.replaying} value={progress} />
        )}
      </div>
      <div ref={body} class="pane-body" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
