import { useEffect } from "preact/hooks";
import { ChallengeLink } from "../challenge/cards";
import { localized, t } from "../i18n";
import { noteProgress, progressIn } from "../lesson/progress";
import { QuestionCode } from "../lesson/python";
import { Quiz } from "../lesson/quiz";
import { SlideCaption, SlidePicture, useCodeChoice } from "../lesson/slide";
import { useDeck, useMove } from "../present/use-deck";
import { useSession } from "../state/session";
import { Origin } from "../tracks/origin";
import { WhyLine } from "../tracks/playhead";
import { PlayButton } from "../tracks/transport";
import { Icon, IconButton } from "../ui/icon";
import { Prose } from "../ui/prose";
import { useKeys } from "../ui/use-event";
import type { Lesson, Show } from "../wire";

/** The step of a lesson at which a student stands, short of its sandbox. */
export function Guide() {
  const session = useSession();
  const [lesson, { slide }] = [session.lesson.value, session.place.value];
  useEffect(() => scrollTo({ top: 0 }), [lesson, slide]);
  if (!session.main.source.value) return null;
  if (lesson && slide === "question") return <Ask key={lesson.id} lesson={lesson} />;
  if (lesson && slide === "explanation") return <Explanation lesson={lesson} />;
  if (lesson && slide === "challenges") return <Challenges lesson={lesson} />;
  return <Watch />;
}

/** A wrong choice gets its reason and another try. Nothing tells the answer until it is chosen. */
function Ask({ lesson }: { lesson: Lesson }) {
  const { question } = lesson;
  const { picks = [] } = progressIn(lesson.id);
  const solved = picks.includes(question.answer);
  return (
    <div class="step-words">
      <div class="stack">
        <h2 class="eyebrow">{t.lesson.predict}</h2>
        <Quiz
          question={question}
          picked={picks.at(-1)}
          revealed={solved}
          explained={solved ? [...question.choices.keys()] : picks}
          onPick={(choice) => noteProgress(lesson.id, { picks: [...picks, choice] })}
        />
        <div class="step-remark">
          <p class={solved ? undefined : "muted"} role="status">
            {solved ? t.lesson.right : picks.length > 0 ? t.learn.tryAgain : t.learn.guess}
          </p>
          {solved && (
            <>
              <button type="button" class="button quiet" onClick={() => noteProgress(lesson.id, { picks: [] })}>
                {t.learn.askAgain}
              </button>
              <Onward label={t.learn.seeWhy} />
            </>
          )}
        </div>
      </div>
      <QuestionCode lesson={lesson} />
    </div>
  );
}

function Onward({ label }: { label: string }) {
  const move = useMove(useDeck(true), true);
  return (
    <button type="button" class="button primary step-onward" onClick={() => move(1)}>
      {label}
      <Icon name="right" />
    </button>
  );
}

/** A slide that plays. With a picture given in place of a slide's, its code always stands beside that. */
export function Watch({ show }: { show?: Show }) {
  const session = useSession();
  const [code, toggleCode] = useCodeChoice();
  const [back, forward] = [() => session.stepBy(-1), () => session.stepBy(1)];
  useKeys({ " ": () => session.act(() => session.player.toggle()), ",": back, ".": forward, c: toggleCode });
  const single = session.others.value.length === 0;
  const variant = single ? session.variant.value : undefined;
  return (
    <>
      <SlideCaption class="step-caption" />
      <section class="card step-picture" aria-label={t.shell.timeline}>
        <SlidePicture code={code || !!show} show={show} />
        <div class="step-foot">
          <span class="row">
            <PlayButton />
            <IconButton icon="back" label={t.tracks.stepBack} onClick={back} />
            <IconButton icon="forward" label={t.tracks.stepForward} onClick={forward} />
          </span>
          {session.player.resting.value ? <p class="why-line muted">{t.learn.again}</p> : <WhyLine />}
          <span class="row">
            {variant && <b>{localized(variant.label)}</b>}
            {single && <Origin track={session.main} />}
            {toggleCode && (
              <button type="button" class="button" aria-pressed={code} onClick={toggleCode}>
                <Icon name="code" />
                {t.learn.code}
              </button>
            )}
          </span>
        </div>
      </section>
    </>
  );
}

function Explanation({ lesson }: { lesson: Lesson }) {
  const { question } = lesson;
  return (
    <div class="step-words">
      <article class="stack">
        <h2 class="eyebrow">{t.lesson.explanation}</h2>
        <Prose text={localized(lesson.explanation)} />
        {lesson.beats.some(({ figures }) => figures.length > 0) && <p class="muted small">{t.lesson.figures}</p>}
        <Onward label={t.learn.tryIt} />
      </article>
      <div class="card stack step-recap">
        <h2 class="eyebrow">{t.learn.recap}</h2>
        <Quiz question={question} picked={undefined} revealed explained={[...question.choices.keys()]} />
      </div>
    </div>
  );
}

function Challenges({ lesson }: { lesson: Lesson }) {
  return (
    <div class="step-words alone">
      <div class="stack">
        <h2 class="eyebrow">{t.learn.challenges}</h2>
        <Prose text={t.learn.challengesMean} />
        {lesson.challenges?.map((id) => (
          <div key={id} class="card step-challenge">
            <ChallengeLink id={id} />
          </div>
        ))}
      </div>
    </div>
  );
}
