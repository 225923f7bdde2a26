import { t } from "../i18n";
import type { UndoHistory } from "../state/undo";
import { IconButton } from "./icon";

export function UndoButtons<T>({ history }: { history: UndoHistory<T> }) {
  return (
    <>
      <IconButton icon="undo" label={t.ui.undo} disabled={!history.canUndo.value} onClick={() => history.undo()} />
      <IconButton icon="redo" label={t.ui.redo} disabled={!history.canRedo.value} onClick={() => history.redo()} />
    </>
  );
}

/** Acts on Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, or the same with ⌘. */
export function undoByKey<T>(event: KeyboardEvent, history: UndoHistory<T>): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) history.redo();
  else history.undo();
}
