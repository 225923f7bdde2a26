import { percent } from "../format";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Inline } from "../ui/prose";

/** With more cores than this, the bars stand upright, with no figures. */
const coresWithFigures = 8;

/** The live load of the machine that runs the server. It looks like nothing on the timeline, on purpose. */
export function HostLoad() {
  const { main, about } = useSession();
  if (about.value?.in_browser) return <InBrowser />;
  const load = main.socket.lost.value ? undefined : main.hostLoad.value;
  const cores = load?.cores ?? [];
  return (
    <section class="card host" aria-labelledby="host-title">
      <div class="card-head">
        <h2 id="host-title">{t.summary.host}</h2>
        {cores.length > 0 && <span class="badge good">{t.summary.hostLive}</span>}
      </div>
      <p class="muted small">
        {load?.unavailable_texts
          ? localized(load.unavailable_texts)
          : load
            ? t.summary.hostMeans
            : t.summary.hostWaiting}
      </p>
      <div class={cores.length > coresWithFigures ? "host-cores many" : "host-cores"}>
        {cores.map((busy, index) => (
          <div
            key={index}
            role="meter"
            aria-label={t.summary.hostCore(index)}
            aria-valuenow={Math.round(busy * 100)}
            style={{ "--share": busy }}
          >
            <span class="label">{t.summary.hostCore(index)}</span>
            <span class="share-bar" />
            <span class="small">{percent(busy)}</span>
          </div>
        ))}
      </div>
    </section>
  );
}

/** The static site has no such machine. */
function InBrowser() {
  return (
    <section class="card host" aria-labelledby="host-title">
      <div class="card-head">
        <h2 id="host-title">{t.site.inBrowser}</h2>
      </div>
      <p class="muted small">
        <Inline text={t.site.inBrowserMeans} />
      </p>
    </section>
  );
}
