import { trackLetter } from "../compare/names";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { OriginBadge } from "./origin-badge";
import { t } from "./strings";

/** Says whether a track's figures are simulated, measured or sampled, and if its interpreter is not a real one. */
export function Origin({ track }: { track: Track }) {
  const meta = track.meta.value;
  if (!meta) return null;
  const caveat = caveatOf(meta.python);
  return (
    <span class="origin">
      <OriginBadge origin={meta.origin} />
      {track.result.value?.partial && (
        <span class="badge warn" title={t.partialMeans}>
          {t.partial}
        </span>
      )}
      {caveat && <span class="badge warn">{caveat}</span>}
    </span>
  );
}

/** In a comparison, says which run a panel describes. */
export function ChosenLetter() {
  const { tracks, track } = useSession();
  return tracks.value.length > 1 && <b class="track-letter">{trackLetter(tracks.value.indexOf(track.value))}</b>;
}

function caveatOf(python: string): string | undefined {
  return new Map([
    ["jython", t.sketch],
    ["priority-gil", t.proposal],
    ["unsafe", t.hypothetical],
  ]).get(python);
}
