import { useSignal } from "@preact/signals";
import { t } from "../i18n";
import { Icon } from "./icon";

interface Props {
  label: string;
  text: () => string;
  class?: string;
}

const confirmationMs = 1600;

export function CopyButton({ label, text, class: kind = "" }: Props) {
  const copied = useSignal(false);
  const copy = async () => {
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
    <button type="button" class={`button ${kind}`} title={label} onClick={() => void copy()}>
      <Icon name={copied.value ? "check" : "link"} />
      <span class="button-text" aria-live="polite">
        {copied.value ? t.ui.copied : label}
      </span>
    </button>
  );
}
