// A term that says what it means, on hover, focus or tap. It is plain DOM, because the timeline's legend is.
import "./term.css";

const marginPx = 8;
let hideShown: (() => void) | undefined;

/** Makes an element explain itself. Returns a function that undoes that. */
export function explainTerm(term: HTMLElement, meaning: string): () => void {
  const bound = new AbortController();
  const { signal } = bound;
  let hide: (() => void) | undefined;
  const show = () => (hide = showBubble(term, meaning));
  term.classList.add("term");
  term.tabIndex = 0;
  term.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && show(), { signal });
  term.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide?.(), { signal });
  term.addEventListener("focus", show, { signal });
  term.addEventListener("click", show, { signal });
  term.addEventListener("blur", () => hide?.(), { signal });
  return () => {
    bound.abort();
    hide?.();
  };
}

/** Shows the one bubble, until the returned function is called or the reader turns to something else. */
function showBubble(term: HTMLElement, meaning: string): () => void {
  hideShown?.();
  const bubble = Object.assign(document.createElement("div"), { id: "term-meaning", textContent: meaning });
  bubble.setAttribute("role", "tooltip");
  // A modal dialog covers all that is outside it.
  (term.closest("dialog, main") ?? document.body).append(bubble);
  term.setAttribute("aria-describedby", bubble.id);
  place(bubble, term);

  const shown = new AbortController();
  // A term that is removed gets no event to say so.
  const removals = new MutationObserver(() => term.isConnected || hide());
  const hide = () => {
    if (shown.signal.aborted) return;
    shown.abort();
    removals.disconnect();
    bubble.remove();
    term.removeAttribute("aria-describedby");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    hide();
  };
  const early = { signal: shown.signal, capture: true };
  addEventListener("keydown", onKeyDown, early);
  addEventListener("pointerdown", hide, early);
  addEventListener("scroll", () => place(bubble, term), early);
  removals.observe(document.body, { childList: true, subtree: true });
  hideShown = hide;
  return hide;
}

/** Above the term if there is room, and inside the window. */
function place(bubble: HTMLElement, term: HTMLElement): void {
  const { left, width, top, bottom } = term.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - bubble.offsetWidth - marginPx;
  const above = top - bubble.offsetHeight - marginPx;
  bubble.style.left = `${Math.max(Math.min(left + (width - bubble.offsetWidth) / 2, rightmost), marginPx)}px`;
  bubble.style.top = `${above >= marginPx ? above : bottom + marginPx}px`;
}
