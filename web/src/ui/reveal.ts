/** Scrolls to the lanes, after a panel further down has changed what they show. */
export function revealLanes(block: ScrollLogicalPosition = "nearest"): void {
  document.querySelector(".tracks")?.scrollIntoView({ block });
}
