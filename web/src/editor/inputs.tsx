import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useForm } from "./form-context";
import { pathText, put, textOf, valueAt, type Path, type Value } from "../state/outline";

interface Control {
  path: Path;
  label: string;
}

/** A control's value, a way to set it, and the attributes that tie it to its fault. */
function useControl({ path, label }: Control) {
  const { outline, fault, edit } = useForm();
  const own = pathText(path);
  const faulty = fault?.path === own || (fault?.path.startsWith(`${own}[`) ?? false);
  return {
    value: valueAt(outline, path),
    set: (value: Value | undefined) => edit((before) => put(before, path, value)),
    attributes: { "aria-label": label, "aria-invalid": faulty, "aria-describedby": faulty ? fault?.id : undefined },
  };
}

interface InputProps extends Control {
  /** What an empty field means. Without it the field is required. */
  blank?: string;
  sort?: string;
  size?: "narrow" | "wide";
  /** For a field that does not simply show and set the value at its path. */
  text?: string;
  onCommit?: (text: string) => void;
}

/** A text field that takes effect on Enter or on leaving it. The server judges what was typed. */
export function Input({ blank, sort, size, text, onCommit, ...control }: InputProps) {
  const { value, set, attributes } = useControl(control);
  const { suggestions } = useForm();
  const input = useRef<HTMLInputElement>(null);
  const shown = text ?? textOf(value);
  useLayoutEffect(() => {
    if (input.current) input.current.value = input.current.defaultValue = shown;
  }, [shown]);
  const commit = onCommit ?? ((typed: string) => set(typed || (blank === undefined ? "" : undefined)));
  return (
    <input
      {...attributes}
      ref={input}
      class={`input ${size ?? ""}`}
      list={sort && suggestions(sort)}
      placeholder={blank}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onChange={(event) => commit(event.currentTarget.value.trim())}
    />
  );
}

interface ChoiceProps extends Control {
  /** Labels by value. The first applies if there is no value. */
  choices: Readonly<Record<string, string>>;
}

export function Choice({ choices, ...control }: ChoiceProps) {
  const { value, set, attributes } = useControl(control);
  return (
    <select
      {...attributes}
      class="input"
      value={value === undefined ? Object.keys(choices)[0] : textOf(value)}
      onChange={(event) => set(event.currentTarget.value || undefined)}
    >
      {Object.entries(choices).map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Check(control: Control) {
  const { value, set, attributes } = useControl(control);
  return (
    <label class="editor-pair">
      <input
        {...attributes}
        type="checkbox"
        checked={Boolean(value)}
        onChange={(event) => set(event.currentTarget.checked || undefined)}
      />
      <span class="label">{control.label}</span>
    </label>
  );
}

/** A field with its caption before it. */
export function Captioned(props: InputProps) {
  return (
    <label class="editor-pair">
      <span class="label">{props.label}</span>
      <Input {...props} />
    </label>
  );
}

/** Explains the fault if it lies at a path, or within it but outside the lists that explain their own. */
export function Fault({ at, except = [] }: { at: Path; except?: readonly string[] }) {
  const { fault } = useForm();
  const own = pathText(at);
  const rest = fault?.path.startsWith(own) ? fault.path.slice(own.length).replace(/^\./, "") : undefined;
  if (!fault || rest === undefined || except.some((list) => rest.startsWith(list))) return null;
  return (
    <p id={fault.id} class="notice bad editor-fault">
      {fault.cause}
    </p>
  );
}

/** One of a list, which the focus can be sent to after an edit. */
export function Item({
  path,
  children,
  ...rest
}: {
  path: Path;
  class: string;
  label: string;
  children: ComponentChildren;
}) {
  return (
    <div class={rest.class} role="group" aria-label={rest.label} data-item={pathText(path)}>
      {children}
    </div>
  );
}

/** Holds what few experiments need. It opens when it has something to show, and closes only by hand. */
export function Disclosure({
  summary,
  opens,
  children,
}: {
  summary: string;
  opens: boolean;
  children: ComponentChildren;
}) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (opens && details.current) details.current.open = true;
  }, [opens]);
  return (
    <details ref={details} class="editor-more">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
