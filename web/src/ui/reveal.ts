/** Scrolls to the lanes, after a panel further down has changed what they show. */
export function revealLanes(): void {
  document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
}
