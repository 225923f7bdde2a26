import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { describe } from "../api/reply";
import { t } from "../i18n";
import { useSession } from "../state/session";
import type { Deck, Fault } from "./deck";

/** Warns of a course that cannot be read, and of the parts next to this slide that cannot be opened. */
export function Skipped({ deck }: { deck: Deck }) {
  const session = useSession();
  const place = session.place.value;
  const { damage } = session.course.value;
  const faults = useSignal<Fault[]>([]);
  useEffect(() => {
    let current = true;
    faults.value = [];
    void deck.faultsAt(place).then((found) => current && (faults.value = found));
    return () => (current = false);
  }, [deck, place]);
  if (damage) return <p class="notice bad">{t.present.damaged(damage)}</p>;
  const [first] = faults.value;
  if (!first) return null;
  const numbers = faults.value.map(({ part }) => part + 1);
  return (
    <p class="notice warn" role="alert">
      {t.present.skipped(numbers, describe(first.problem))}
    </p>
  );
}
