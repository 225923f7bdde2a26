import { t } from "./strings";

const tones = { simulated: "accent", measured: "good", sampled: "warn" };

/** Says whether figures are simulated, measured or sampled, alike in the page and in an exported file. */
export function OriginBadge({ origin }: { origin: keyof typeof tones }) {
  return (
    <span class={`badge ${tones[origin]}`} title={t[`${origin}Means`]}>
      {t[origin]}
    </span>
  );
}
