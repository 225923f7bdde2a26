import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useWindowEvent } from "../ui/use-event";

/**
 * The height of the window that is left for the lanes, after their heads, notes and legend
 * and, if they are to be seen without scrolling, all that stands above them. Notices come and go, so it is measured.
 */
export function useFreeHeight(host: RefObject<HTMLElement | null>, unscrolled: boolean): number {
  const [free, setFree] = useState(Infinity);
  const measure = () => {
    if (!host.current) return;
    const { top, height } = host.current.getBoundingClientRect();
    const tracks = [...host.current.querySelectorAll(".lanes")];
    // A track that has no picture yet keeps a space below its lanes, which they will fill.
    const lanes = tracks.reduce(
      (sum, lanes) =>
        sum + (lanes.closest(".track")?.getBoundingClientRect().bottom ?? 0) - lanes.getBoundingClientRect().top,
      0,
    );
    const legend = [...host.current.querySelectorAll(".timeline-legend")].at(-1)?.clientHeight ?? 0;
    setFree(Math.round(innerHeight - (height - lanes) - legend - (unscrolled ? top + scrollY : 0)));
  };
  useWindowEvent("resize", measure);
  useLayoutEffect(() => {
    measure();
    const resizes = new ResizeObserver(measure);
    resizes.observe(document.body);
    if (host.current) resizes.observe(host.current);
    return () => resizes.disconnect();
  }, [unscrolled]);
  return free;
}
