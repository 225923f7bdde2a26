// One slide, alike for a lecturer, a class that follows and a student alone.
import "./slide.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { tied } from "../format";
import { localized, t } from "../i18n";
import { ProgramView } from "../program/view";
import { useSession } from "../state/session";
import { ProgramData } from "../tracks/playhead";
import { Tracks } from "../tracks/tracks";
import { Inline } from "../ui/prose";
import type { Beat, Show } from "../wire";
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

/** Whether the listing stands beside the picture and, unless the whole program is there anyway, a way to change that. */
export function useCodeChoice(): [shown: boolean, toggle: (() => void) | undefined] {
  const { beat, program } = useSession();
  const wanted = useSignal<boolean>();
  // Code that the reader has closed comes back on the next slide that is about it.
  useEffect(() => {
    if (wanted.value === false) wanted.value = undefined;
  }, [beat.value]);
  const shown = wanted.value ?? showsCode(beat.value);
  const canChoose = beat.value && (!!beat.value.show || program.ran.value === undefined);
  return [shown, canChoose ? () => (wanted.value = !shown) : undefined];
}

function showsCode(beat: Beat | undefined): boolean {
  return beat?.show?.figures?.includes("code") ?? false;
}

/** What the slide chooses to show, or else all of the run. It fills the height that it is given. */
export function SlidePicture({ projected, code, show: given }: { projected?: boolean; code?: boolean; show?: Show }) {
  const session = useSession();
  const show = given ?? session.beat.value?.show;
  const whole = !show && session.program.ran.value !== undefined;
  return (
    <div class="slide" data-chosen={!!show}>
      <SlideFigures />
      <div class="slide-body">
        {whole ? (
          <ProgramView editable={!!projected} projected={projected} />
        ) : (
          <>
            {(code ?? showsCode(session.beat.value)) && <LessonCode />}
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
