import { effect, untracked } from "@preact/signals";
import { formatAddress, parseAddress, shortened } from "./address";
import type { SavedRun } from "./resolve";
import type { Session } from "./session";
import { shownAddress } from "./shown-address";
import { newId, stored } from "./storage";
import { throttle } from "../throttle";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const rewriteMs = 500;
/** A change of address keeps the browser busy for a frame or two, so it waits until the new picture is drawn. */
const delayMs = 150;

/** What an entry of the browser's history holds besides its address. It outlasts a reload, but is no part of a link. */
interface EntryState {
  /** Is shared by the entries that were made from one opened link. They share its course too. */
  visit: string;
  runs?: SavedRun[];
}

interface Entry {
  hash: string;
  state: EntryState | null;
}

interface Write {
  how: "pushState" | "replaceState";
  entry: Entry;
}

function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

function currentEntry(): Entry {
  return { hash: location.hash, state: history.state as EntryState | null };
}

/**
 * Keeps the browser's address and the session in step. Another experiment or
 * slide is a new entry in the history; another view replaces the current one.
 */
export function followHistory(session: Session): void {
  // While an address is being opened, or if it could not be, it is not ours to rewrite.
  let showing = false;
  let visit = "";
  // A reload may come before the last changes are written, and then the next page writes them.
  const leftOver = stored<Write[]>("sessionStorage", "unwritten", []);
  let unwritten = wasReloaded() ? leftOver.value : [];
  leftOver.value = [];
  const flush = () => {
    for (const { how, entry } of unwritten.splice(0)) history[how](entry.state, "", entry.hash);
  };
  const shown = (): Entry => {
    const whole = shownAddress(session);
    const address = shortened(whole);
    const runs = address === whole ? session.runList.saved() : undefined;
    return { hash: `#${formatAddress(address)}`, state: { visit, runs } };
  };
  const write = (how: Write["how"]) => {
    if (!showing) return;
    const entry = shown();
    if (JSON.stringify(entry) === JSON.stringify(unwritten.at(-1)?.entry ?? currentEntry())) return;
    if (unwritten.push({ how, entry }) === 1) setTimeout(flush, delayMs);
  };
  const rewrite = () => write("replaceState");
  const open = () => {
    const { hash, state } = currentEntry();
    const address = parseAddress(hash);
    // A course is edited apart from the picture, and has an undo of its own.
    if (state?.visit === visit) address.course = session.place.value.course;
    visit = state?.visit ?? newId();
    // A room's address alone shows nothing until its presenter does.
    if (!address.room || address.subjects || address.alone)
      void session.open(address, () => (showing = true), state?.runs);
  };
  session.historyListener = {
    leave: rewrite,
    arrive() {
      showing = true;
      write("pushState");
    },
  };
  const rewriteSoon = throttle(rewriteMs, () => untracked(rewrite));
  effect(() => {
    shownAddress(session);
    rewriteSoon();
  });
  effect(() => {
    session.runList.saved();
    rewriteSoon();
  });
  addEventListener("pagehide", () => {
    // The last entry is written again, because a browser drops what is written once a reload has begun.
    if (showing) leftOver.value = [...unwritten, { how: "replaceState", entry: shown() }];
  });
  addEventListener("popstate", () => {
    showing = false;
    unwritten = [];
    // Only a fresh page takes the presenter's secret, or joins a room.
    const { room } = parseAddress(location.hash);
    if (secretInAddress() || room !== session.place.value.room) location.reload();
    else open();
  });
  flush();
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
