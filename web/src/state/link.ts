import { formatAddress, shortened, type Address } from "./address";
import type { Session } from "./session";

/** The whole address for a fragment: the public one, if others can reach the server. */
export function linkTo(session: Session, fragment: string): string {
  return `${session.about.value?.public_url ?? location.origin + location.pathname}#${fragment}`;
}

/** A link to what is shown. It leaves the room out, which would take its reader elsewhere. */
export function linkToShown(session: Session, change?: Address): string {
  return linkTo(session, formatAddress(shortened({ ...session.address(), room: undefined, ...change })));
}
