import { localized, t } from "../i18n";
import type { Advice, Experiment, Fix } from "../wire";

interface Props {
  advice: Advice;
  onShow: (experiment: Experiment, name: string) => void;
}

/** The fixes, in the order in which to try them. */
export function Fixes({ advice, onShow }: Props) {
  return (
    <section aria-label={t.whatif.toTry}>
      <h3 class="eyebrow">{t.whatif.toTry}</h3>
      {advice.fixes.length === 0 ? (
        <p class="whatif-none">{t.whatif.none}</p>
      ) : (
        <ol class="whatif-fixes">
          {advice.fixes.map((fix, index) => (
            <Row key={fix.id} fix={fix} first={index === 0} onShow={onShow} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Row({ fix, first, onShow }: { fix: Fix; first: boolean; onShow: Props["onShow"] }) {
  const { experiment, times, code } = fix;
  const title = localized(fix.title);
  return (
    <li class="whatif-fix">
      <div>
        <h4>
          {title} {times && <span class="badge accent">{t.whatif.predicted(times)}</span>}
        </h4>
        <p>{localized(fix.change)}</p>
        {code && <code>{code}</code>}
        {(times || first) && <p class="muted small">{localized(fix.gain)}</p>}
      </div>
      {experiment && (
        <button
          type="button"
          class="button"
          aria-label={t.whatif.showMeans(title)}
          onClick={() => onShow(experiment, title)}
        >
          {t.whatif.show}
        </button>
      )}
    </li>
  );
}
