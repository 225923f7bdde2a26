import { instant } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";

/** Names the range, in nanoseconds, that a panel describes. Pressing it ends the selection. */
export function RangeBadge({ start, end }: { start: number; end: number }) {
  const { axis } = useSession();
  return (
    <button
      type="button"
      class="badge accent range-badge"
      title={t.tracks.clearRange}
      onClick={() => (axis.selection.value = null)}
    >
      {t.tracks.range(instant(start, end, end - start), instant(end, end, end - start))}
      <Icon name="close" />
    </button>
  );
}
