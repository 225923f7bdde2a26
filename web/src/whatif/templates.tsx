import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import type { Template } from "../wire";
import "./templates.css";

/** The last chapter of the gallery: experiments to put one's own figures in. */
export function Templates({ onOpen }: { onOpen: () => void }) {
  const session = useSession();
  const templates = useSignal<Template[]>([]);
  useEffect(() => {
    // If the server is down, the page says so already.
    session.api.request<Template[]>("api/templates").then(
      (all) => (templates.value = all),
      () => undefined,
    );
  }, []);
  const open = async ({ id, yaml }: Template) => {
    onOpen();
    await session.openFile(new File([yaml], `${id}.yaml`));
    session.settle({ tab: "build" });
  };
  return (
    <section class="gallery-chapter" hidden={templates.value.length === 0}>
      <h3 class="eyebrow">{t.whatif.templates}</h3>
      {templates.value.map((template) => (
        <button
          key={template.id}
          type="button"
          class="gallery-card whatif-template"
          onClick={() => void open(template)}
        >
          <span class="gallery-number" aria-hidden>
            +
          </span>
          <b>{localized(template.title)}</b>
          <span class="muted small">{localized(template.about)}</span>
        </button>
      ))}
    </section>
  );
}
