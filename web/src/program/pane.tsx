import "./panes.css";
import type { ComponentChildren, Ref } from "preact";
import { t } from "../i18n";

interface Props {
  title: string;
  /** True while a long run is being replayed. Until that is done, the contents are of an earlier moment. */
  pending?: boolean;
  /** The moment that the contents are of. */
  time?: number;
  body?: Ref<HTMLDivElement>;
  children: ComponentChildren;
}

export function Pane({ title, pending, time, body, children }: Props) {
  return (
    <section class="pane" aria-label={title} aria-busy={!!pending} data-t-ns={time}>
      <div class="pane-head">
        <h2 class="eyebrow">{title}</h2>
        {pending && <progress aria-label={t.program.replaying} title={t.program.replaying} />}
      </div>
      <div ref={body} class="pane-body" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
