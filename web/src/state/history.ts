import { effect, untracked } from "@preact/signals";
import { formatAddress, parseAddress } from "./address";
import type { Session } from "./session";
import { stored } from "./storage";
import { throttle } from "./throttle";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const rewriteMs = 500;
/** A change of address keeps the browser busy for a frame or two, so it waits until the new picture is drawn. */
const delayMs = 150;

/**
 * Keeps the browser's address and the session in step. Another experiment or
 * slide is a new entry in the history; another view replaces the current one.
 */
export function followHistory(session: Session): void {
  // While an address is being opened, or if it could not be, it is not ours to rewrite.
  let showing = false;
  let unwritten: { how: "pushState" | "replaceState"; hash: string }[] = [];
  const flush = () => {
    for (const { how, hash } of unwritten.splice(0)) history[how](null, "", hash);
  };
  const write = (how: "pushState" | "replaceState") => {
    const hash = `#${formatAddress(session.address())}`;
    if (!showing || hash === (unwritten.at(-1)?.hash ?? location.hash)) return;
    if (unwritten.push({ how, hash }) === 1) setTimeout(flush, delayMs);
  };
  const rewrite = () => write("replaceState");
  const open = () => {
    showing = false;
    unwritten = [];
    const address = parseAddress(location.hash);
    // A room's address alone shows nothing until its presenter does.
    if (!address.room || address.subjects) void session.open(address, () => (showing = true));
  };
  session.journal = {
    leave: rewrite,
    arrive() {
      showing = true;
      write("pushState");
    },
  };
  const rewriteSoon = throttle(rewriteMs, () => untracked(rewrite));
  effect(() => {
    session.address();
    rewriteSoon();
  });
  addEventListener("popstate", () => {
    // Only a fresh page takes the presenter's secret, or joins a room.
    const { room } = parseAddress(location.hash);
    if (secretInAddress() || room !== session.place.value.room) location.reload();
    else open();
  });
  open();
}

function secretInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("presenter");
}

/** Moves the presenter's secret out of the address, where the class would see it, and returns the one that is kept. */
export function takeSecret(): string | undefined {
  const secret = stored<string | null>("localStorage", "presenter", null);
  const given = secretInAddress();
  if (given) {
    secret.value = given;
    history.replaceState(null, "", `#${formatAddress(parseAddress(location.hash))}`);
  }
  return secret.value ?? undefined;
}
