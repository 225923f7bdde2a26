import "./lesson.css";
import { ChallengeCards } from "../challenge/cards";
import { localized, t } from "../i18n";
import { useSession } from "../state/session";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { PlaceLink } from "../ui/place-link";
import { Inline } from "../ui/prose";
import { Templates } from "../whatif/templates";
import { courseEntries, resumeAt, type Entry } from "./entries";
import { forgetProgress, progressIn } from "./progress";

/** The course, chapter by chapter, with how far the student has come. */
export function Gallery({ onClose, onCourse }: { onClose: () => void; onCourse: () => void }) {
  const session = useSession();
  const lessons = session.lessons.value;
  const chapters = [...new Set(lessons.map(({ chapter }) => localized(chapter)))];
  const own = courseEntries(session);
  return (
    <Dialog
      title={t.lesson.lessons}
      wide
      onClose={onClose}
      action={
        <button type="button" class="button" title={t.lesson.ownCourseMeans} onClick={onCourse}>
          {t.lesson.ownCourse}
        </button>
      }
    >
      <Progress entries={own ?? lessons} />
      <div class="gallery">
        {own && own.length > 0 && (
          <section class="gallery-chapter">
            <h3 class="eyebrow">{t.shell.course}</h3>
            {own.map((entry) => (
              <Card key={entry.part} entry={entry} number={(entry.part ?? 0) + 1} onOpen={onClose} />
            ))}
          </section>
        )}
        {chapters.map((chapter) => (
          <section key={chapter} class="gallery-chapter">
            <h3 class="eyebrow">{chapter}</h3>
            {lessons.map(
              (entry, index) =>
                localized(entry.chapter) === chapter && (
                  <Card key={entry.id} entry={entry} number={index + 1} onOpen={onClose} />
                ),
            )}
          </section>
        ))}
        <ChallengeCards onOpen={onClose} />
        <Templates onOpen={onClose} />
      </div>
    </Dialog>
  );
}

function Progress({ entries }: { entries: Entry[] }) {
  const done = entries.filter(({ id }) => progressIn(id).done).length;
  if (!entries.some(({ id }) => progressIn(id).step)) return null;
  return (
    <p class="gallery-progress">
      <progress aria-hidden="true" value={done} max={entries.length} />
      <span>{t.learn.lessonsDone(done, entries.length)}</span>
      <button type="button" class="button quiet small muted" onClick={forgetProgress}>
        {t.learn.forget}
      </button>
    </p>
  );
}

function Card({ entry, number, onOpen }: { entry: Entry; number: number; onOpen: () => void }) {
  const { lesson, preferences } = useSession();
  const { step, done } = progressIn(entry.id);
  // What a lesson shows is often the answer to its question.
  const look = (done ?? preferences.allControls.value) && entry.look ? localized(entry.look) : "";
  return (
    <PlaceLink class="gallery-card" to={resumeAt(entry)} current={entry.id === lesson.value?.id} onOpen={onOpen}>
      <span class="gallery-number">{done ? <Icon name="check" /> : number}</span>
      <b>
        {localized(entry.title)}{" "}
        {step && <span class={done ? "spoken" : "badge accent"}>{done ? t.learn.done : t.learn.begun}</span>}
      </b>
      <span class="muted small">
        <Inline text={look} />
      </span>
    </PlaceLink>
  );
}
