import "./badges.css";
import { t } from "../i18n";
import { caveatOf, word } from "../timeline";
import type { Meta } from "../wire";

const tones = { simulated: "accent", measured: "good", sampled: "warn" };

/** Says whether figures are simulated, measured or sampled. */
function OriginBadge({ origin }: { origin: keyof typeof tones }) {
  return (
    <span class={`badge ${tones[origin]}`} title={t.tracks[`${origin}Means`]}>
      {t.tracks[origin]}
    </span>
  );
}

/** A run's origin, and whether it is partial or its interpreter unreal: alike in the page and in an export. */
export function RunBadges({ meta, partial }: { meta: Meta; partial: boolean | undefined }) {
  const caveat = caveatOf(meta.python);
  return (
    <span class="origin">
      <OriginBadge origin={meta.origin} />
      {partial && (
        <span class="badge warn" title={t.tracks.partialMeans}>
          {word("partial")}
        </span>
      )}
      {meta.stand_ins?.[0] && (
        <span class="badge warn" title={t.program.assumedMeans(meta.stand_ins.map(({ name }) => name))}>
          {t.program.assumedCalls}
        </span>
      )}
      {meta.console?.chosen_schedule && (
        <span class="badge warn" title={t.explore.chosenMeans}>
          {word("chosenSchedule")}
        </span>
      )}
      {caveat && <span class="badge warn">{caveat}</span>}
    </span>
  );
}
