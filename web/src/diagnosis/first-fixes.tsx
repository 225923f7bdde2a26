import { tied } from "../format";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { useAnswer } from "../state/use-answer";
import type { Advice } from "../wire";

const shown = 2;

/** The best fixes for a finished recording, and the way to the rest. */
export function FirstFixes() {
  const session = useSession();
  const { main } = session;
  const url = session.track.value === main && main.result.value ? main.run.value?.url : undefined;
  const advice = useAnswer<Advice>(url && `${url}/what-if?for=`);
  if (!url) return null;
  const fixes = advice?.fixes.filter(({ helps }) => helps) ?? [];
  const open = () => {
    session.settle({ tab: "whatif" });
    document.querySelector(".panels [role=tablist]")?.scrollIntoView({ block: "start" });
  };
  return (
    <section class="diagnosis-fixes" aria-label={t.diagnosis.toTry}>
      <div class="row">
        <h3 class="eyebrow">{t.diagnosis.toTry}</h3>
        <button type="button" class="diagnosis-link small" onClick={open}>
          {t.diagnosis.allFixes}
        </button>
      </div>
      {fixes.length === 0 && <p class="muted">{advice === undefined ? t.diagnosis.findingFixes : t.diagnosis.noFix}</p>}
      <ol>
        {fixes.slice(0, shown).map(({ id, title, gain }) => (
          <li key={id}>
            <b>{localized(title)}</b> <span class="small muted">{tied(localized(gain))}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
