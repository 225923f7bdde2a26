import { useSignal } from "@preact/signals";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { useWindowEvent } from "../ui/use-event";

/** Opens a file that is dropped anywhere on the page, and a program that is pasted outside any field. */
export function Drop() {
  const session = useSession();
  const hovering = useSignal(false);
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hovering.value = true;
  });
  useWindowEvent("dragleave", (event) => {
    if (!event.relatedTarget) hovering.value = false;
  });
  useWindowEvent("drop", (event) => {
    hovering.value = false;
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    void session.openFile(file);
  });
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // The editor has already replaced the line that was pasted into, so only the event's path still leads to it.
    const inField = event
      .composedPath()
      .some((node) => node instanceof Element && node.matches("input, textarea, [contenteditable], dialog"));
    // A word or a link is no program.
    if (inField || !/\S\n|\(.*\)/.test(text.trim())) return;
    const isExperiment = /^(threads|program):/m.test(text);
    void session.openFile(new File([text], isExperiment ? "experiment.yaml" : "program.py"));
  });
  return hovering.value ? <div class="drop">{t.shell.drop}</div> : null;
}
