// An exported lesson: the page's own steps, over the runs that the file holds.
import "../shell/shell.css";
import "./lesson.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import { Api } from "../api/http";
import { localized, t } from "../i18n";
import { Exercises } from "../learn/exercises";
import { Guide, Watch } from "../learn/guide";
import { LessonBar } from "../learn/lesson-bar";
import { Variants } from "../lesson/headline";
import { plainShow, sandboxShow } from "../lesson/sandbox-show";
import { formatAddress, parseAddress } from "../state/address";
import { Session, SessionContext, useSession } from "../state/session";
import { bindKeys } from "../timeline";
import { IconButton } from "../ui/icon";
import { LanguageMenu } from "../ui/language-menu";
import type { Lesson, LessonFile } from "../wire";

export async function showLesson(file: LessonFile): Promise<void> {
  // A challenge needs the explorer.
  delete file.lesson.challenges;
  const session = new Session(new Api(undefined));
  followSteps(session, file.lesson);
  keepToMoments(session, file);
  bindKeys(session.axis, window);
  effect(() => void (document.title = localized(file.lesson.title)));
  await session.preferences.ready;
  render(
    <SessionContext.Provider value={session}>
      <LessonPage lesson={file.lesson} />
    </SessionContext.Provider>,
    document.body,
  );
}

/** Keeps the step and the variant in the address, for Back and a reload. */
function followSteps(session: Session, { id: lesson }: Lesson): void {
  const open = () => {
    const { slide, variant } = parseAddress(location.hash);
    void session.open({ lesson, slide, variant, alone: slide === undefined ? undefined : true });
  };
  session.historyListener = {
    leave: () => undefined,
    arrive() {
      const { slide = "sandbox", alone, welcome } = session.place.value;
      // The last step leads to the page's first screen, which here is the question.
      if (welcome) return void session.go({ lesson });
      const variant = alone ? undefined : session.variant.value?.id;
      history.pushState(null, "", `#${formatAddress({ slide, alone: true, variant })}`);
    },
  };
  addEventListener("popstate", open);
  open();
}

/** A playhead that stands still moves to the nearest moment that the file holds, so that all that is said of it is true. */
function keepToMoments({ axis, player, track }: Session, { runs }: LessonFile): void {
  effect(() => {
    const now = axis.playhead.value;
    if (now === null || player.playing.value || player.resting.value || !track.value.result.value) return;
    const times = runs[Number(track.value.run.value?.id)]?.moments.map(({ t_ns }) => t_ns) ?? [now];
    axis.playhead.value = times.reduce((best, at) => (Math.abs(at - now) < Math.abs(best - now) ? at : best));
  });
}

function LessonPage({ lesson }: { lesson: Lesson }) {
  const { preferences, place } = useSession();
  const dark = preferences.theme.value === "dark";
  return (
    <>
      <header class="header">
        <span class="brand">gilscope</span>
        <span class="header-actions">
          <LanguageMenu onChoose={(code) => preferences.chooseLanguage(code)} />
          <IconButton icon={dark ? "sun" : "moon"} label={t.exports.theme} onClick={() => preferences.switchTheme()} />
        </span>
      </header>
      <main class="main-view" data-page="guide">
        <LessonBar />
        {place.value.alone ? <Guide /> : <VariantsStep lesson={lesson} />}
      </main>
    </>
  );
}

/** In place of the sandbox: each variant with its code, and what to try where that can be run. */
function VariantsStep({ lesson }: { lesson: Lesson }) {
  const variant = useSession().variant.value;
  const show = useMemo(() => variant && (sandboxShow(lesson, variant, variant.experiment) ?? plainShow), [variant]);
  if (!show) return null;
  return (
    <>
      <div class="export-variants">
        <Variants />
      </div>
      <Watch show={show} />
      <Exercises lesson={lesson} />
      <p class="muted small">{t.exports.fixedRuns}</p>
    </>
  );
}
