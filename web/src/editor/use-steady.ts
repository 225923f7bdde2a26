import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * Holds an element still on the screen while the pointer or the focus is in it, however
 * the page above it changes. Browsers' own scroll anchoring holds the top of the window instead.
 */
export function useSteady(ref: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const [page, main] = [document.documentElement, element.closest("main")];
    const topOf = () => element.getBoundingClientRect().top + scrollY;
    let top: number | undefined;
    let slack = 0;
    let pressed = false;

    const steady = () => {
      if (top === undefined || !main) return;
      // The reader has scrolled away, to watch what is above.
      if (top > scrollY + innerHeight) top = topOf();
      // At the top of the page there is nothing to scroll back, so a margin makes up the rest.
      const wanted = scrollY + topOf() - top - slack;
      slack = Math.max(-wanted, 0);
      main.style.marginTop = `${slack}px`;
      scrollTo(scrollX, Math.max(wanted, 0));
      top = topOf();
    };
    const engage = () => {
      top ??= topOf();
      page.style.overflowAnchor = "none";
      // A page that got shorter would scroll by itself.
      page.style.minHeight ||= `${page.scrollHeight}px`;
    };
    const release = () => {
      top = undefined;
      slack = 0;
      page.style.overflowAnchor = page.style.minHeight = "";
      if (main) main.style.marginTop = "";
    };
    const leave = () => {
      // A click is lost if its target moves while the button is down.
      if (!pressed && top !== undefined && !element.matches(":hover, :focus-within")) release();
    };
    const followMouse = ({ type, buttons, target }: MouseEvent) => {
      pressed = type === "mousedown" || buttons > 0;
      // The margin goes as soon as the mouse moves elsewhere, so that what it aims at stays in place.
      const isAway = type === "mousemove" && !pressed && target instanceof Node && !element.contains(target);
      if (isAway && slack > 0) {
        release();
        engage();
      }
      leave();
    };

    const resizes = new ResizeObserver(steady);
    if (main) resizes.observe(main);
    const listening = new AbortController();
    const listeners = { pointerenter: engage, focusin: engage, pointerleave: leave, focusout: leave };
    for (const [type, listener] of Object.entries(listeners)) {
      element.addEventListener(type, listener, { signal: listening.signal });
    }
    for (const type of ["mousedown", "mousemove", "mouseup"] as const) {
      addEventListener(type, followMouse, { capture: true, signal: listening.signal });
    }
    return () => {
      resizes.disconnect();
      listening.abort();
      release();
    };
  }, []);
}
