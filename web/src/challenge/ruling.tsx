import "./challenge.css";
import { useEffect } from "preact/hooks";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import type { Ruling } from "../wire";
import { useChallenges } from "./cards";
import { isSolved, progressOf, remember, type Progress } from "./progress";
import { openStage } from "./stage";

/** Remembers a goal that is met, unless the reader has only opened a link to it, or watched a presenter. */
function useCredit(ruling: Ruling, progress: Progress): void {
  const session = useSession();
  useEffect(() => {
    const { challenge, acts } = session;
    if (ruling.met && challenge.value && acts.value > 0) remember(challenge.value.id, progress);
  }, [ruling]);
}

/** Whether the schedule that has just ended meets the challenge's goal. */
export function BreakRuling({ ruling, story }: { ruling: Ruling; story: string }) {
  const session = useSession();
  useCredit(ruling, { broken: true });
  return (
    <div class={ruling.met ? "notice good ruling" : "notice warn ruling"}>
      {ruling.met && <Seal />}
      <p>
        <b>{localized(ruling.text)}</b> {story}
      </p>
      {ruling.met && (
        <button type="button" class="button primary" onClick={() => openStage(session, "mend")}>
          {t.challenge.nowMend}
        </button>
      )}
    </div>
  );
}

/** Whether the explorer has confirmed the mend, and where to go from there. */
export function MendRuling({ ruling }: { ruling: Ruling }) {
  const session = useSession();
  const entries = useChallenges();
  useCredit(ruling, { mended: true });
  const challenge = session.challenge.value;
  if (!challenge) return null;
  if (!ruling.met) return <p class="notice warn ruling">{localized(ruling.text)}</p>;
  const at = entries.findIndex(({ id }) => id === challenge.id);
  const next = [...entries.slice(at + 1), ...entries.slice(0, Math.max(at, 0))].find(({ id }) => !isSolved(id));
  return (
    <div class="notice good ruling">
      <Seal />
      <p>
        <b>{localized(ruling.text)}</b> <Inline text={localized(challenge.moral)} />
      </p>
      {!progressOf(challenge.id).broken ? (
        <button type="button" class="button primary" onClick={() => openStage(session, "break")}>
          {t.challenge.nowBreak}
        </button>
      ) : next ? (
        <button type="button" class="button primary" onClick={() => void session.go({ challenge: next.id })}>
          {t.challenge.next}
          <Icon name="right" />
        </button>
      ) : (
        entries.length > 0 && <b>{t.challenge.allSolved}</b>
      )}
    </div>
  );
}

function Seal() {
  return (
    <span class="ruling-seal">
      <Icon name="check" />
    </span>
  );
}
