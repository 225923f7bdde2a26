import type { ComponentChildren } from "preact";
import { formatAddress, type Address } from "../state/address";
import { useSession } from "../state/session";

interface Props {
  to: Address;
  class?: string;
  label?: string;
  current?: boolean | "step";
  onOpen?: () => void;
  children: ComponentChildren;
}

/** A link within the page, which keeps the course and the room, and can be opened in a new tab. */
export function PlaceLink({ to, class: kind, label, current, onOpen, children }: Props) {
  const session = useSession();
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen?.();
    void session.go(to);
  };
  const href = `#${formatAddress({ course: session.place.value.course, ...to })}`;
  return (
    <a class={kind} href={href} aria-label={label} aria-current={current} onClick={open}>
      {children}
    </a>
  );
}
