import { localized, t } from "../i18n";
import { rangeQuery } from "../state/run-query";
import { useSession } from "../state/session";
import { useAnswer } from "../state/use-answer";
import type { Range } from "../timeline/axis";
import type { Advice } from "../wire";

const shown = 3;

/** The best fixes for a finished recording or a range of it. Unless some are `expected`, it shows only if there are any. */
export function FirstFixes({ range, expected }: { range?: Range; expected: boolean }) {
  const session = useSession();
  const { main } = session;
  const url = session.track.value === main && main.result.value ? main.run.value?.url : undefined;
  const advice = useAnswer<Advice>(url && `${url}/what-if${range ? rangeQuery(range) : ""}`);
  const fixes = advice?.fixes ?? [];
  if (!url || (!expected && fixes.length === 0)) return null;
  const open = () => {
    session.settle({ tab: "whatif" });
    document.querySelector(".panels [role=tablist]")?.scrollIntoView({ block: "start" });
  };
  return (
    <section class="diagnosis-fixes" aria-label={t.diagnosis.toTry}>
      <div class="row">
        <h3 class="eyebrow">{t.diagnosis.toTry}</h3>
        <button type="button" class="diagnosis-link" onClick={open}>
          {t.diagnosis.allFixes}
        </button>
      </div>
      {fixes.length === 0 && <p class="muted">{advice === undefined ? t.diagnosis.findingFixes : t.diagnosis.noFix}</p>}
      <ol>
        {fixes.slice(0, shown).map(({ id, title, times, gain }) => (
          <li key={id}>
            <b>{localized(title)}</b>{" "}
            {times && (
              <span class="badge" title={localized(gain)}>
                {times} · {t.timeline["timeline.simulated"]}
              </span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
