import { percent } from "../format";
import { localized, t } from "../i18n";
import type { Track } from "../state/track";

/** Only the page knows this warning, so it sends it along with a request for an export. */
export function priorLoadNote({ priorLoad }: Track): string | undefined {
  return priorLoad.value === undefined ? undefined : t.tracks.priorLoad(percent(priorLoad.value));
}

/** What to know before trusting a run's picture. Folded, it takes one line from the lanes, and opens over them. */
export function Notes({ track, folded }: { track: Track; folded: boolean | undefined }) {
  const notes = [priorLoadNote(track) ?? [], track.notes.value.map(localized)].flat();
  const list = notes.map((note) => (
    <p key={note} class="notice warn track-note" role="status">
      {note}
    </p>
  ));
  if (!folded || notes.length === 0) return <>{list}</>;
  return (
    <details class="track-notes">
      <summary class="notice warn">
        {notes.length > 1 && <b>{t.tracks.notes(notes.length)} </b>}
        {notes[0]}
      </summary>
      <div>{list}</div>
    </details>
  );
}
