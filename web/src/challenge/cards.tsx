import "./cards.css";
import { useEffect, useState } from "preact/hooks";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { PlaceLink } from "../ui/place-link";
import { Inline } from "../ui/prose";
import type { ChallengeEntry } from "../wire";
import { isSolved, progressOf } from "./progress";

/** The challenges in order. There are none until the server has answered. */
export function useChallenges(): ChallengeEntry[] {
  const { api, main } = useSession();
  const [entries, setEntries] = useState<ChallengeEntry[]>([]);
  const lost = main.socket.lost.value;
  useEffect(() => void api.challenges().then(setEntries, () => undefined), [lost]);
  return entries;
}

/** Every challenge, as a chapter of the gallery. */
export function ChallengeCards({ onOpen }: { onOpen?: () => void }) {
  const entries = useChallenges();
  if (entries.length === 0) return null;
  return (
    <section class="gallery-chapter">
      <h3 class="eyebrow">{t.challenge.challenges}</h3>
      {entries.map((entry, index) => (
        <Card key={entry.id} entry={entry} number={index + 1} onOpen={onOpen} />
      ))}
    </section>
  );
}

/** The way to one challenge, such as from the end of a lesson. */
export function ChallengeLink({ id }: { id: string }) {
  const entries = useChallenges();
  const index = entries.findIndex((entry) => entry.id === id);
  return entries[index] ? <Card entry={entries[index]} number={index + 1} /> : null;
}

function Card({ entry, number, onOpen }: { entry: ChallengeEntry; number: number; onOpen?: () => void }) {
  const session = useSession();
  const { id, title, story } = entry;
  const { broken, mended } = progressOf(id);
  return (
    <PlaceLink
      class="challenge-card"
      to={{ challenge: id }}
      current={id === session.challenge.value?.id}
      onOpen={onOpen}
    >
      <span class="challenge-number" data-solved={isSolved(id)}>
        {isSolved(id) ? <Icon name="check" /> : number}
      </span>
      <b>
        {localized(title)}{" "}
        {(broken ?? mended) && (
          <span class={isSolved(id) ? "spoken" : "badge"}>
            {isSolved(id) ? t.challenge.solved : broken ? t.challenge.broken : t.challenge.mended}
          </span>
        )}
      </b>
      <span class="muted small">
        <Inline text={localized(story)} />
      </span>
    </PlaceLink>
  );
}
