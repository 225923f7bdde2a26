import { signal } from "@preact/signals";
import { h, type ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { useSession } from "../state/session";

/** A component whose code is downloaded when it is first shown, or as soon after as the server can be reached. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>) {
  const loaded = signal<ComponentType<P> | "failed">();
  const fetchCode = () => {
    load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = "failed"),
    );
  };
  return function Lazy(props: P) {
    const lost = useSession().main.socket.lost.value;
    useEffect(() => {
      if (!lost) fetchCode();
    }, [lost]);
    if (loaded.value === undefined) return <p class="muted">{t.ui.loading}</p>;
    if (loaded.value !== "failed") return h(loaded.value, props);
    // Browsers remember a failed import until the page is loaded again.
    return (
      <p class="notice bad row" role="alert">
        {t.ui.notLoaded}
        <button type="button" class="button" onClick={() => location.reload()}>
          {t.ui.reload}
        </button>
      </p>
    );
  };
}
