// One slide, alike for a lecturer, a class that follows and a student alone.
import "./slide.css";
import type { ComponentChildren } from "preact";
import { tied } from "../format";
import { localized, t } from "../i18n";
import { ProgramView } from "../program/view";
import { useSession, type Session } from "../state/session";
import { ProgramData } from "../tracks/playhead";
import { Tracks } from "../tracks/tracks";
import { Inline } from "../ui/prose";
import { LessonCode } from "./code";
import { sentenceOf } from "./headline";

/** About three lines of large letters. In bytes, because a Chinese character is wider and takes more of them. */
const shortCaptionBytes = 240;

/** The caption, unless something is given to stand in its place. */
export function SlideCaption({ class: kind, children }: { class: string; children?: ComponentChildren }) {
  const sentence = sentenceOf(useSession());
  const long = new TextEncoder().encode(sentence).length > shortCaptionBytes;
  return (
    <div class={kind} aria-live="polite">
      {children || (
        <p class={long ? "long" : undefined}>
          <Inline text={sentence} />
        </p>
      )}
    </div>
  );
}

export function slideShowsCode({ beat }: Session): boolean {
  return beat.value?.show?.figures?.includes("code") ?? false;
}

/** What the slide chooses to show, or else all of the run. It fills the height that it is given. */
export function SlidePicture({ projected, code }: { projected?: boolean; code?: boolean }) {
  const session = useSession();
  const show = session.beat.value?.show;
  const whole = !show && session.program.ran.value !== undefined;
  return (
    <div class="slide" data-chosen={!!show}>
      <SlideFigures />
      <div class="slide-body">
        {whole ? (
          <ProgramView editable={!!projected} projected={projected} />
        ) : (
          <>
            {(code ?? slideShowsCode(session)) && <LessonCode />}
            <Tracks fill projected={projected ?? session.preferences.roomy.value} show={show} />
            {!show && <ProgramData class="slide-data" />}
          </>
        )}
      </div>
    </div>
  );
}

/** The figures that the caption cites, from the same runs and in the same digits. */
function SlideFigures() {
  const figures = useSession().beat.value?.figures.filter(({ label }) => Boolean(label)) ?? [];
  if (figures.length === 0) return null;
  return (
    <dl class="slide-figures" title={t.lesson.figures}>
      {figures.map(({ name, label, text }) => (
        <div key={name}>
          <dt>
            <Inline text={localized(label)} />
          </dt>
          <dd>{tied(text)}</dd>
        </div>
      ))}
    </dl>
  );
}
