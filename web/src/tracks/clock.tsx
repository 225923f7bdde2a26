import { instant } from "../format";
import type { Axis } from "../timeline";

/** The playhead's time. It changes with every frame, so it redraws apart from the buttons beside it. */
export function Clock({ axis }: { axis: Axis }) {
  const { start, end } = axis.range.value;
  return <span class="clock">{instant(axis.playhead.value ?? start, end, end - start)}</span>;
}
