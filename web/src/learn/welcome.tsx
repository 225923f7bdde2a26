import "./welcome.css";
import { useSignal } from "@preact/signals";
import { localized, t } from "../i18n";
import { courseEntries, resumeAt, type Entry } from "../lesson/entries";
import { lessonToResume, progressIn } from "../lesson/progress";
import { StartDialog } from "../program/start-dialog";
import { firstLesson } from "../state/address";
import { useSession } from "../state/session";
import { Origin } from "../tracks/origin";
import { Tracks } from "../tracks/tracks";
import { PlayButton } from "../tracks/transport";
import { FileButton } from "../ui/file-button";
import { Icon, type IconName } from "../ui/icon";
import { PlaceLink } from "../ui/place-link";
import { Inline } from "../ui/prose";
import { Segmented } from "../ui/segmented";
import { useKeys } from "../ui/use-event";

const pictures = [firstLesson, "priority-inversion"] as const;

/** The first screen: what the GIL is, a live picture of it, and three ways on. */
export function Welcome() {
  const session = useSession();
  const lesson = pictures.find((id) => id === session.lesson.value?.id) ?? firstLesson;
  useKeys({ " ": () => session.act(() => session.player.toggle()) });
  return (
    <>
      <div class="welcome-words">
        <h1>{t.welcome.title}</h1>
        <p>
          {t.welcome.gil} <span class="muted">{t.welcome[`${lesson}Shows`]}</span>
        </p>
      </div>
      <section class="card welcome-picture" aria-label={t.shell.timeline}>
        <div class="welcome-tools">
          <PlayButton />
          <Segmented
            label={t.welcome.picture}
            options={pictures.map((value) => ({ value, label: t.welcome[value] }))}
            value={lesson}
            onChange={(lesson) => void session.go({ lesson, welcome: true })}
          />
          <Origin track={session.main} />
          <PlaceLink class="button quiet" to={{ lesson, slide: "sandbox" }}>
            {t.welcome.change}
            <Icon name="right" />
          </PlaceLink>
        </div>
        <Tracks fill projected={session.preferences.roomy.value} show={session.variant.value?.show} />
      </section>
      <Ways />
    </>
  );
}

function Ways() {
  const session = useSession();
  const pasting = useSignal(false);
  const lessons: Entry[] = courseEntries(session) ?? session.lessons.value;
  const begun = lessons.some(({ id }) => progressIn(id).step);
  const next = lessonToResume(lessons);
  const first = next ?? lessons[0];
  const note = !begun ? t.welcome.learnMeans : next ? t.welcome.goOn(localized(next.title)) : t.welcome.allDone;
  return (
    <nav class="welcome-ways" aria-label={t.welcome.ways}>
      <PlaceLink class="button way primary" to={first ? resumeAt(first) : { lesson: firstLesson }}>
        <Way icon="steps" title={t.welcome.learn} note={note} />
      </PlaceLink>
      <button type="button" class="button way" onClick={() => (pasting.value = true)}>
        <Way icon="code" title={t.welcome.paste} note={t.welcome.pasteMeans} />
      </button>
      <FileButton class="way" label={t.welcome.open} onFile={(file) => void session.openFile(file)}>
        <Way icon="open" title={t.welcome.open} note={t.welcome.openMeans} />
      </FileButton>
      {pasting.value && <StartDialog onClose={() => (pasting.value = false)} />}
    </nav>
  );
}

function Way({ icon, title, note }: { icon: IconName; title: string; note: string }) {
  return (
    <>
      <Icon name={icon} />
      <b>{title}</b>
      <span>
        <Inline text={note} />
      </span>
    </>
  );
}
