import { lengthOf, type Axis } from "./axis";
import { word } from "./look";

const glideMs = 160;
const zoomStep = 1.5;
const panStep = 0.15;
const selectStep = 0.02;

/** Keys zoom about the mouse, or else the playhead if it is in view, or else the middle. */
function pivot(axis: Axis): number {
  const range = axis.range.peek();
  const playhead = ((axis.playhead.peek() ?? NaN) - range.start) / lengthOf(range);
  return axis.pointer ?? (playhead >= 0 && playhead <= 1 ? playhead : 0.5);
}

function action(axis: Axis, event: KeyboardEvent): (() => void) | undefined {
  // A held key repeats some thirty times a second, so it takes smaller steps.
  const pace = event.repeat ? 0.35 : 1;
  const selection = axis.selection.peek();
  const sideways = (way: number) =>
    event.shiftKey ? axis.extendSelection(way * selectStep) : axis.panBy(way * panStep * pace, glideMs);
  switch (event.key.toLowerCase()) {
    case "w":
    case "+":
    case "=":
      return () => axis.zoomBy(zoomStep ** -pace, pivot(axis), glideMs);
    case "s":
    case "-":
      return () => axis.zoomBy(zoomStep ** pace, pivot(axis), glideMs);
    case "a":
      return () => sideways(-1);
    case "d":
      return () => sideways(1);
    case "0":
      return () => axis.showAll();
    case "f":
      return selection ? () => axis.frame(selection) : undefined;
    default:
      return undefined;
  }
}

/**
 * Gives an axis Perfetto's keys, except while the user is typing. Esc clears the selection unless the page
 * has another use for it. Returns a function that takes the keys away.
 */
export function bindKeys(axis: Axis, target: Window | HTMLElement, escapeIsTaken = false): () => void {
  const listener = (event: Event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, select, [contenteditable], dialog"))
      return;
    if (event.key === "Escape" && !escapeIsTaken) axis.selection.value = null;
    const act = action(axis, event);
    if (!act) return;
    event.preventDefault();
    axis.gesture();
    act();
  };
  target.addEventListener("keydown", listener);
  return () => target.removeEventListener("keydown", listener);
}

/** The keys and gestures, for a help dialog. */
export function keyHelp(): { keys: string[]; text: string }[] {
  return [
    { keys: ["W", "S", "+", "−", word("wheel"), word("pinch")], text: word("keyZoom") },
    { keys: ["A", "D", word("shiftDrag")], text: word("keyPan") },
    { keys: ["0"], text: word("keyAll") },
    { keys: [word("doubleClick")], text: word("keySpan") },
    { keys: [word("click")], text: word("keySeek") },
    { keys: [word("drag"), "Shift + A, D", word("holdDrag")], text: word("keySelect") },
    { keys: ["F"], text: word("keyFit") },
    { keys: ["Esc"], text: word("keyClear") },
    { keys: ["O"], text: word("keyFolds") },
  ];
}
