import type { ComponentChildren } from "preact";
import { Term } from "./term";

/** A caption beside a control, which can say what it `means`. The control carries its own accessible name. */
export function Field({ label, means, children }: { label: string; means?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span class="label" aria-hidden={!means}>
        {means ? <Term means={means}>{label}</Term> : label}
      </span>
      {children}
    </div>
  );
}
