import { ChallengeCards } from "../challenge/cards";
import { localized, t } from "../i18n";
import { formatAddress } from "../state/address";
import { useSession } from "../state/session";
import { Dialog } from "../ui/dialog";
import { Inline } from "../ui/prose";
import { Templates } from "../whatif/templates";

/** The course, chapter by chapter. */
export function Gallery({ onClose, onCourse }: { onClose: () => void; onCourse: () => void }) {
  const session = useSession();
  const lessons = session.lessons.value;
  const chapters = [...new Set(lessons.map(({ chapter }) => localized(chapter)))];
  const open = (event: MouseEvent, lesson: string) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClose();
    void session.go({ lesson });
  };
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
      <div class="gallery">
        {chapters.map((chapter) => (
          <section key={chapter} class="gallery-chapter">
            <h3 class="eyebrow">{chapter}</h3>

            {lessons.map(
              ({ id, chapter: own, title, look }, index) =>
                localized(own) === chapter && (
                  <a
                    key={id}
                    class="gallery-card"
                    href={`#${formatAddress({ lesson: id })}`}
                    aria-current={id === session.lesson.value?.id}
                    onClick={(event) => open(event, id)}
                  >
                    <span class="gallery-number">{index + 1}</span>
                    <b>{localized(title)}</b>
                    <span class="muted small">
                      <Inline text={localized(look)} />
                    </span>
                  </a>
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
