import { t } from "../i18n";
import { formatAddress, parseAddress, shortened, type Address } from "./address";
import type { Session } from "./session";
import { shownAddress } from "./shown-address";

const loopback = /^(.*\.)?localhost$|^127\.|^\[::1\]$|^0\.0\.0\.0$/;
const localNetwork = /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^\[f[cde]|\.local$/;

export function namesRecording(fragment: string): boolean {
  return parseAddress(fragment).subjects?.some((subject) => "recording" in subject) ?? false;
}

/** The whole address for a fragment: the one that the most people can open. A recording is only on its own server. */
export function linkTo(session: Session, fragment: string, recorded = namesRecording(fragment)): string {
  const about = session.about.value;
  const site = recorded ? undefined : about?.site_url;
  return `${site ?? about?.public_url ?? location.origin + location.pathname}#${fragment}`;
}

/** A link to what is shown. It leaves the room out, which would take its reader elsewhere. */
export function linkToShown(session: Session, change?: Address): string {
  return linkTo(session, formatAddress(shortened({ ...shownAddress(session), room: undefined, ...change })));
}

/** Says for whom a link works, unless it works for anyone. */
export function limitOfLink(session: Session, link: string): string | undefined {
  const { hostname, hash } = new URL(link);
  const inBrowser = session.about.value?.in_browser;
  const recorded = namesRecording(hash);
  if (inBrowser && recorded) return t.site.linkInTab;
  const wider = recorded ? t.site.exportRecording : inBrowser ? t.site.publish : t.site.nameSite;
  if (loopback.test(hostname)) return t.site.linkOnComputer(wider);
  return localNetwork.test(hostname) ? t.site.linkOnNetwork(wider) : undefined;
}
