import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useWindowEvent } from "../ui/use-event";

/**
 * The height of the window that is left for a stage's lanes, after its heads and notes
 * and, if it is to be seen without scrolling, all that stands above it. Notices come and go, so it is measured.
 */
export function useRoom(stage: RefObject<HTMLElement | null>, unscrolled: boolean): number {
  const [room, setRoom] = useState(Infinity);
  const measure = () => {
    if (!stage.current) return;
    const { top, height } = stage.current.getBoundingClientRect();
    const tracks = [...stage.current.querySelectorAll(".lanes")];
    // A track that has no picture yet keeps a space below its lanes, which they will fill.
    const lanes = tracks.reduce(
      (sum, lanes) =>
        sum + (lanes.parentElement?.getBoundingClientRect().bottom ?? 0) - lanes.getBoundingClientRect().top,
      0,
    );
    setRoom(Math.round(innerHeight - (height - lanes) - (unscrolled ? top + scrollY : 0)));
  };
  useWindowEvent("resize", measure);
  useLayoutEffect(() => {
    measure();
    const resizes = new ResizeObserver(measure);
    resizes.observe(document.body);
    if (stage.current) resizes.observe(stage.current);
    return () => resizes.disconnect();
  }, [unscrolled]);
  return room;
}
