import { useLayoutEffect } from "preact/hooks";

/** Listens on the window for as long as the component is mounted. */
export function useWindowEvent<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

/** True from a click or a tap until Tab is pressed. A button that was only clicked does not keep the space bar. */
let pointing = false;

/** True of a key that the browser, or the control that has the focus, has a use for. */
export function isForControl(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  const owners = `input, textarea, select, [contenteditable], dialog${event.key === " " && !pointing ? ", button, summary" : ""}`;
  return event.target instanceof Element && !!event.target.closest(owners);
}

/** Acts on single keys, named as KeyboardEvent names them but in lower case, unless they are meant for a control. */
export function useKeys(actions: Partial<Record<string, () => void>>) {
  useWindowEvent("pointerdown", () => (pointing = true));
  useWindowEvent("keydown", (event) => {
    if (event.key === "Tab") pointing = false;
    if (isForControl(event)) return;
    const key = event.key.toLowerCase();
    const action = (event.shiftKey ? actions[`shift+${key}`] : undefined) ?? actions[key];
    if (!action) return;
    event.preventDefault();
    // Some browsers would still press the button when the space bar is released.
    if (key === " " && event.target instanceof HTMLButtonElement) event.target.blur();
    action();
  });
}
