import { useSignal } from "@preact/signals";
import { t } from "../i18n";
import { Gallery } from "../lesson/gallery";
import { LinkLimit } from "../notices/link-limit";
import { StartDialog } from "../program/start-dialog";
import { useClassroom } from "../room/classroom";
import { Attendance } from "../room/hosting";
import { formatAddress, shortened } from "../state/address";
import { ownPartOf } from "../state/course";
import { useSession } from "../state/session";
import { shownAddress } from "../state/shown-address";
import { CopyButton } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { FileButton } from "../ui/file-button";
import { Icon, IconButton } from "../ui/icon";
import { LanguageMenu } from "../ui/language-menu";
import { lazy } from "../ui/lazy";
import { useKeys } from "../ui/use-event";
import { Help } from "./help";
import { linkToShown } from "../state/link";
import { Share } from "./share";

const CourseEditor = lazy(async () => (await import("../present/course-editor")).CourseEditor);

function fillScreen(): void {
  // Present works in a window too, so a refusal is no failure. iPhones have no full screen at all.
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
}

/** The way to other lessons, and the actions on the whole page. */
export function Header() {
  const session = useSession();
  const { presenter, follower } = useClassroom();
  const { preferences } = session;
  const dialog = useSignal<"lessons" | "program" | "share" | "help">();
  const show = (name: typeof dialog.value) => () => (dialog.value = name);
  const close = show(undefined);
  const editCourse = () => {
    close();
    session.editingCourse.value = true;
  };
  const closeCourse = () => {
    session.editingCourse.value = false;
    // The step behind the dialog may have been rewritten in it.
    const { alone, lesson } = session.place.value;
    if (alone && ownPartOf(session.course.value.parts ?? [], lesson))
      void session.open(shortened(shownAddress(session)));
  };
  const present = () => {
    fillScreen();
    session.present();
  };
  useKeys({ "?": show("help"), l: show("lessons"), p: follower ? undefined : present });

  const lessons = session.lessons.value;
  const { room, welcome, alone } = session.place.value;
  const at = welcome ? -1 : lessons.findIndex(({ id }) => id === session.lesson.value?.id);
  // Those who have asked for every control go from sandbox to sandbox.
  const staysInSandbox = preferences.allControls.value && !alone && !welcome;
  const neighbour = (index: number) => ({
    disabled: !lessons[index],
    onClick: () => void session.go({ lesson: lessons[index]?.id, slide: staysInSandbox ? "sandbox" : undefined }),
  });
  // An export would show the answer.
  const hidden = session.hidesLesson.value;
  // A new page would leave the room, or go back to its slide.
  const startOver = (event: MouseEvent) => {
    event.preventDefault();
    void session.go({});
  };
  const dark = preferences.theme.value === "dark";

  return (
    <header class="header">
      <a
        class="brand"
        aria-label="gilscope"
        href={`#${formatAddress({ room })}`}
        onClick={room || presenter.value ? startOver : undefined}
      >
        <img src="icon.svg" alt="" />
        <span class="button-text">gilscope</span>
      </a>
      <nav class="header-lessons" aria-label={t.shell.lessons}>
        <button type="button" class="button quiet" onClick={show("lessons")}>
          <Icon name="grid" />
          {t.shell.lessons}
          {at >= 0 && <span class="header-count muted">{`${at + 1} / ${lessons.length}`}</span>}
        </button>
        {preferences.allControls.value && (
          <>
            <IconButton icon="left" label={t.shell.previous} {...neighbour(at - 1)} />
            <IconButton icon="right" label={t.shell.next} {...neighbour(at + 1)} />
          </>
        )}
      </nav>
      <button type="button" class="button header-program" title={t.program.yourPython} onClick={show("program")}>
        <Icon name="code" />
        <span class="header-program-text">{t.program.yourPython}</span>
      </button>
      <div class="header-actions">
        {presenter.value && <Attendance presenter={presenter.value} />}
        <FileButton class="quiet roomy" label={t.shell.open} onFile={(file) => void session.openFile(file)} />
        <CopyButton
          class="quiet"
          label={t.shell.copyLink}
          text={() => linkToShown(session)}
          note={(link) => <LinkLimit link={() => link} />}
        />
        <button type="button" class="button quiet" title={t.shell.share} disabled={hidden} onClick={show("share")}>
          <Icon name="share" />
          <span class="button-text">{t.shell.share}</span>
        </button>
        <LanguageMenu onChoose={(code) => preferences.chooseLanguage(code)} />
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={dark ? t.shell.light : t.shell.dark}
          onClick={() => preferences.switchTheme()}
        />
        <span class="roomy">
          <IconButton icon="help" label={t.shell.help} onClick={show("help")} />
        </span>
        {!follower && (
          <button type="button" class="button roomy" onClick={present}>
            <Icon name="present" />
            {t.shell.present}
          </button>
        )}
      </div>
      {dialog.value === "lessons" && <Gallery onClose={close} onCourse={editCourse} />}
      {dialog.value === "program" && <StartDialog onClose={close} />}
      {dialog.value === "share" && !hidden && <Share onClose={close} />}
      {dialog.value === "help" && <Help onClose={close} />}
      {session.editingCourse.value && (
        <Dialog
          title={t.shell.course}
          wide={session.course.value.parts?.some((part) => "own" in part)}
          onClose={closeCourse}
        >
          <CourseEditor onPresent={fillScreen} />
        </Dialog>
      )}
    </header>
  );
}
