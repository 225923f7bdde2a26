import { t } from "../i18n";
import { useClassroom } from "../room/classroom";
import { useSession } from "../state/session";
import { useAnswer } from "../state/use-answer";
import type { Excerpt, Frame } from "../wire";

/**
 * The lines at a frame. The server has them only for the recording that it was started on, and only for the presenter.
 * A presenter's screen is the room's too, so in a room there are none.
 */
export function SourceLines({ frame, around }: { frame: Frame; around: number }) {
  const { about, track, place } = useSession();
  const hosting = !!useClassroom().presenter.value;
  const run = track.value.run.value;
  const allowed = run && about.value?.presenter && about.value.input?.run === run.id && !place.value.room && !hosting;
  const query = new URLSearchParams({ function: frame.function, file: frame.file, line: String(frame.line) });
  const excerpt = useAnswer<Excerpt>(allowed ? `${run.url}/source?${query.toString()}` : undefined);
  if (!excerpt) return null;
  const lines = excerpt.lines
    .map((text, index) => ({ text, number: excerpt.first + index }))
    .filter(({ text, number }) => text && Math.abs(number - frame.line) <= around);
  const indent = Math.min(...lines.map(({ text }) => text.length - text.trimStart().length));
  return (
    <>
      <div class="diagnosis-source" role="group" aria-label={t.diagnosis.source}>
        {lines.map(({ text, number }) => (
          <div key={number} aria-current={number === frame.line}>
            <span>{number}</span>
            <code>{text.slice(indent)}</code>
          </div>
        ))}
      </div>
      {excerpt.changed && <p class="small muted">{t.diagnosis.sourceChanged}</p>}
    </>
  );
}
