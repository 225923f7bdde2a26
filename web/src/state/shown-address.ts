import { parseAddress, type Address, type Subject } from "./address";
import { recordingOf } from "./run-list";
import type { Session } from "./session";
import type { Track } from "./track";

/** The address of what is shown now. */
export function shownAddress(session: Session): Address {
  const view = session.axis.view.value;
  const { playing, looping, resting } = session.player;
  const zoomed = view.end > view.start;
  const links = session.tracks.value.map(linkOf);
  const { format, model } = links.find((link) => link.format) ?? {};
  return {
    ...session.place.value,
    format,
    model,
    subjects: links.flatMap((link): Subject[] => link.subjects ?? []),
    view: zoomed ? view : undefined,
    playhead: session.axis.playhead.value || undefined,
    selection: session.axis.selection.value ?? undefined,
    speed: zoomed ? session.player.speed.value : undefined,
    play: playing.value || resting.value ? (looping.value ? "loop" : "on") : undefined,
    opened: session.opened.value,
  };
}

function linkOf(track: Track): Address {
  const source = track.source.value;
  if (source?.kind === "model") return parseAddress(source.parsed.fragment);
  const recording = recordingOf(track);
  return { subjects: recording && [recording] };
}
