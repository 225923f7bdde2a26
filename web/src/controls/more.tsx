import { useSession } from "../state/session";
import { Icon } from "../ui/icon";

/** Switches between a learner's few controls and all of them. The browser remembers which. */
export function MoreButton({ label }: { label: string }) {
  const session = useSession();
  const all = session.allControls.value;
  const toggle = () => {
    session.preferences.allControls.value = !all;
    if (all) session.settle({ tab: undefined });
  };
  return (
    <button type="button" class="button quiet more-controls" aria-expanded={all} onClick={toggle}>
      {label}
      <Icon name={all ? "up" : "down"} />
    </button>
  );
}
