import { useSignal } from "@preact/signals";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { IconButton } from "../ui/icon";
import { Inline } from "../ui/prose";

/** Tells a reader without the secret where the server's recording is, unless they came for a room or an embedding. */
export function LockedNotice() {
  const session = useSession();
  const dismissed = useSignal(false);
  const { room, embed } = session.place.value;
  if (!session.about.value?.locked || dismissed.value || session.recorded.value || room || embed) return null;
  return (
    <p class="notice warn dismissible" role="status">
      <span>
        <Inline text={t.shell.locked} />
      </span>
      <IconButton icon="close" label={t.shell.dismiss} onClick={() => (dismissed.value = true)} />
    </p>
  );
}
