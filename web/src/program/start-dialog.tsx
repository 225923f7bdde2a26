import { t } from "../i18n";
import { Dialog } from "../ui/dialog";
import { lazy } from "../ui/lazy";

const Start = lazy(async () => (await import("./start")).Start);

export function StartDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t.program.startTitle} wide onClose={onClose}>
      <Start onDone={onClose} />
    </Dialog>
  );
}
