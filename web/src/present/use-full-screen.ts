import { useEffect } from "preact/hooks";

/** The change that we asked for ourselves. It comes late, when Present may have begun again. */
let ownExit: Event | undefined;

/** Ends full screen with the component, and tells if the user ends it first: the browser keeps that Esc to itself. */
export function useFullScreen(onExit: () => void): void {
  useEffect(() => {
    const onChange = (event: Event) => {
      if (!document.fullscreenElement && event !== ownExit) onExit();
    };
    document.addEventListener("fullscreenchange", onChange);
    return () => {
      document.removeEventListener("fullscreenchange", onChange);
      if (!document.fullscreenElement) return;
      document.addEventListener("fullscreenchange", (event) => (ownExit = event), { once: true });
      void document.exitFullscreen();
    };
  }, []);
}
