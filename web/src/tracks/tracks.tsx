import "./tracks.css";
import { useRef } from "preact/hooks";
import { describe } from "../api/reply";
import { trackLetter } from "./letter";
import { trackNames } from "./names";
import { ifMeasured, seconds } from "../format";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { IconButton } from "../ui/icon";
import { useRem } from "../ui/use-rem";
import type { Show } from "../wire";
import { Lanes } from "./lanes";
import { Notes } from "./notes";
import { Origin } from "./origin";
import { TrackFigures } from "./playhead";
import { useFreeHeight } from "./use-free-height";

/** The height of the transport, with the gaps above it. */
const belowRem = 4.25;
/** The height of the overview and the ruler, which only the first track has. */
const rulerRem = 3.25;

interface Props {
  /** Makes the lanes fill the height that they are given. */
  fill?: boolean;
  /** Writes no text smaller than the page's, and leaves out the overview. */
  projected?: boolean;
  /** Lets the reader choose and remove the tracks of a comparison. */
  editable?: boolean;
  /** What a slide draws. Without it, every lane and mark is drawn, and no figure. */
  show?: Show;
}

/** How a slide's figures stand to its lanes. Its code is not drawn here. */
function figuresOf({ figures = [], lanes = [], variables = [] }: Show = {}): "alone" | "wide" | "beside" | undefined {
  if (figures.every((figure) => figure === "code")) return undefined;
  if (lanes.includes("none") && variables.length === 0) return "alone";
  return figures.includes("bytecode") ? "wide" : "beside";
}

/** Every track's timeline, on one time axis. */
export function Tracks({ fill, projected, editable, show }: Props) {
  const session = useSession();
  const tracks = session.tracks.value;
  const rem = useRem();
  const scale = rem / (projected ? 12 : 16);
  const host = useRef<HTMLDivElement>(null);
  // Simulations are seen whole, down to the transport. A recording stands below its verdict, so the page scrolls to it.
  const freeHeight = useFreeHeight(host, !session.recorded.value);
  const share = fill ? Infinity : (freeHeight - (belowRem + rulerRem) * rem) / tracks.length;
  const names = trackNames(session);
  const figures = figuresOf(show);
  return (
    <div ref={host} class={fill ? "tracks filling" : "tracks"} aria-busy={session.computing.value}>
      {tracks.map((track, index) => (
        <div key={track} class="track">
          {tracks.length > 1 &&
            (show ? (
              <SlideHead track={track} name={names[index]} />
            ) : (
              <TrackHead track={track} index={index} name={names[index]} editable={editable} />
            ))}
          <Progress track={track} />
          <Notes track={track} folded={fill} />
          <div class="track-body" data-figures={figures}>
            {show && figures && <TrackFigures track={track} show={show} />}
            <Lanes
              track={track}
              show={show}
              scale={scale}
              fit={fill ? "fill" : "content"}
              ceiling={index === 0 ? share + rulerRem * rem : share}
              overview={!projected && !show && index === 0}
              ruler={index === 0}
              legend={index === tracks.length - 1}
            />
          </div>
          <Placeholder track={track} />
        </div>
      ))}
    </div>
  );
}

/** On a slide, a run is known by its variant's label alone. */
function SlideHead({ track, name }: { track: Track; name: string | undefined }) {
  const variant = useSession().variantOf(track);
  return (
    <div class="track-head">
      <span class="track-name track-variant">{variant ? localized(variant.label) : name}</span>
      <Origin track={track} />
    </div>
  );
}

function TrackHead(props: { track: Track; index: number; name: string | undefined; editable: boolean | undefined }) {
  const { track, index, name, editable } = props;
  const session = useSession();
  const result = track.result.value;
  const title = (
    <>
      <b class="track-letter">{trackLetter(index)}</b> {name}
    </>
  );
  return (
    <div class="track-head">
      {editable ? (
        <button
          type="button"
          class="button quiet track-name"
          aria-pressed={track === session.track.value}
          title={t.tracks.choose}
          onClick={() => (session.chosen.value = track)}
        >
          {title}
        </button>
      ) : (
        <span class="track-name">{title}</span>
      )}
      <Origin track={track} />
      {result && (
        <span class="muted track-gist">
          {t.tracks.gist(
            seconds(result.wall_s),
            ifMeasured(result.cores_busy, (busy) => busy.toFixed(2)),
          )}
        </span>
      )}
      {editable && (
        <IconButton icon="close" label={t.tracks.remove(trackLetter(index))} onClick={() => session.remove(track)} />
      )}
    </div>
  );
}

function Progress({ track }: { track: Track }) {
  const share = track.progress.value;
  if (share === undefined) return null;
  return <progress class="track-progress" aria-label={t.tracks.running} value={share || undefined} />;
}

/** Stands where the lanes will be, and says why they are not. */
function Placeholder({ track }: { track: Track }) {
  const session = useSession();
  const problem = track.problem.value;
  // The code shows its own errors, beside the last picture if there is one.
  if (problem && problem === session.program.problem.value) {
    return session.axis.layouts.value.length === 0 && <p class="track-placeholder muted">{t.program.notRunning}</p>;
  }
  if (problem) {
    return (
      <p class="notice bad track-trouble" role="alert">
        {t.tracks.failed} {describe(problem)}
      </p>
    );
  }
  if (track.tiles.value) return null;
  const waits = track.source.value?.kind === "real" ? t.tracks.starting : t.tracks.loading;
  return (
    <p class="track-placeholder muted">{session.problem.value && !track.source.value ? t.tracks.nothing : waits}</p>
  );
}
