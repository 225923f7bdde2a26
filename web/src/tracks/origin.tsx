import { trackLetter } from "./letter";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { RunBadges } from "./origin-badge";

/** Says whether a track's figures are simulated, measured or sampled, and if its interpreter is not a real one. */
export function Origin({ track }: { track: Track }) {
  const meta = track.meta.value;
  return meta ? <RunBadges meta={meta} partial={track.result.value?.partial} /> : null;
}

/** In a comparison, says which run a panel describes. */
export function ChosenLetter() {
  const { tracks, track } = useSession();
  return tracks.value.length > 1 && <b class="track-letter">{trackLetter(tracks.value.indexOf(track.value))}</b>;
}
