import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./icon";

interface Props {
  label: string;
  accept?: string;
  class?: string;
  onFile: (file: File) => void;
  /** In place of the icon and the label. */
  children?: ComponentChildren;
}

export function FileButton({ label, accept, class: kind = "", onFile, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={`button ${kind}`} title={label} onClick={() => input.current?.click()}>
        {children ?? (
          <>
            <Icon name="open" />
            <span class="button-text">{label}</span>
          </>
        )}
      </button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) onFile(file);
          // Otherwise choosing the same file again would go unnoticed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
