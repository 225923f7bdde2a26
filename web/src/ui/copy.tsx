import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Icon } from "./icon";

interface Props {
  label: string;
  text: () => string;
  class?: string;
  /** Is shown for a while after copying. */
  note?: (text: string) => ComponentChildren;
}

const confirmationMs = 1600;
const noteMs = 10_000;

export function CopyButton({ label, text, class: kind = "", note }: Props) {
  const copied = useSignal(false);
  const noted = useSignal<string>();
  useEffect(() => {
    const timer = setTimeout(() => (noted.value = undefined), noteMs);
    return () => clearTimeout(timer);
  }, [noted.value]);
  const copy = async () => {
    noted.value = text();
    try {
      await navigator.clipboard.writeText(text());
      copied.value = true;
      setTimeout(() => (copied.value = false), confirmationMs);
    } catch {
      // A page served over plain HTTP from another machine has no clipboard.
      prompt(t.ui.copyByHand, text());
    }
  };
  return (
    <>
      <button type="button" class={`button ${kind}`} title={label} onClick={() => void copy()}>
        <Icon name={copied.value ? "check" : "link"} />
        <span class="button-text" aria-live="polite">
          {copied.value ? t.ui.copied : label}
        </span>
      </button>
      {note && noted.value && (
        <div class="copy-note" onClick={() => (noted.value = undefined)}>
          {note(noted.value)}
        </div>
      )}
    </>
  );
}
