import { useState } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "./icon";

type Value = number | string;

/** A value, and those that the buttons go to. */
export interface Steps {
  value: Value;
  below: Value | undefined;
  above: Value | undefined;
}

export type Way = "below" | "above";

interface Props extends Steps {
  label: string;
  invalid?: boolean;
  /** Gets a neighbour and the way to it, or whatever was typed, on Enter or on leaving the field. */
  onChange: (value: Value, way?: Way) => void;
}

/** A value to type, or to step down and up. */
export function Stepper({ label, value, invalid, onChange, ...neighbours }: Props) {
  const [typed, setTyped] = useState<string>();
  const step = (way: Way) => ({
    disabled: neighbours[way] === undefined,
    onClick: () => onChange(neighbours[way] ?? value, way),
  });
  const counts = typeof value === "number";
  const commit = (text: string) => {
    setTyped(undefined);
    onChange(counts && /^-?\d{1,15}$/.test(text) ? Number(text) : text);
  };
  return (
    <div class={String(value).length < 4 && counts ? "stepper" : "stepper wide"}>
      <IconButton icon="minus" label={t.ui.decrease(label)} {...step("below")} />
      <input
        class="input"
        aria-label={label}
        aria-invalid={invalid}
        inputMode={counts ? "numeric" : undefined}
        autocomplete="off"
        spellcheck={false}
        value={typed ?? String(value)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value.trim())}
      />
      <IconButton icon="plus" label={t.ui.increase(label)} {...step("above")} />
    </div>
  );
}

/** Counts in ones, from one. Text that is no number has no neighbours. */
export function counting(value: Value): Steps {
  const number = Number(value);
  if (value === "" || !Number.isInteger(number)) return { value, below: undefined, above: undefined };
  return { value: number, below: number > 1 ? number - 1 : undefined, above: number + 1 };
}
