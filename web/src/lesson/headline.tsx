import "./lesson.css";
import type { ComponentChildren } from "preact";
import { compact, ifMeasured, seconds } from "../format";
import { localized, t } from "../i18n";
import { recordingName } from "../state/recording-names";
import { useSession, type Session } from "../state/session";
import { jobTrouble } from "../summary/figures";
import { Inline } from "../ui/prose";
import { Segmented } from "../ui/segmented";

export function titleOf(session: Session): string {
  const lesson = session.lesson.value;
  const { title, slide, alone } = session.place.value;
  if (title) return title;
  if (session.challenge.value) return localized(session.challenge.value.title);
  // A title may hint at the answer. A student alone has seen it in the list of lessons.
  if (lesson)
    return localized((slide === "question" && !alone) || session.hidesLesson.value ? lesson.chapter : lesson.title);
  const source = session.main.source.value;
  if (!source) return "";
  if (session.main.experiment.value?.program !== undefined) {
    return session.runList.documentOf(session.main)?.ran.value.name ?? t.program.ownProgram;
  }
  if (source.kind === "model") return t.lesson.ownExperiment;
  const program = session.main.meta.value?.program;
  const file = source.kind === "recording" ? recordingName(source.id, session.about.value) : undefined;
  return file ?? (program ? t.lesson.recordingOf(program) : t.lesson.recording);
}

/** One sentence on what to look at. A lesson's words hold only for its own variants; any other run speaks for itself. */
export function sentenceOf(session: Session): string {
  const [lesson, variant, track] = [session.lesson.value, session.variant.value, session.track.value];
  const { caption } = session.place.value;
  if (session.hidesLesson.value) return "";
  if (caption) return caption;
  if (session.challenge.value) return localized(session.challenge.value.story);
  const beats = lesson?.beats.filter((beat) => beat.variant === variant?.id) ?? [];
  if (session.beat.value) return localized(session.beat.value.caption);
  if (session.others.value.length > 0) return t.lesson.comparing;
  if (variant?.headline?.en) return localized(variant.headline);
  if (lesson && variant === lesson.variants[0]) return localized(lesson.look);
  if (beats[0]) return localized(beats[0].caption);
  const summary = track.result.value;
  if (!summary) return track.run.value && track.progress.value !== undefined ? t.lesson.running : "";
  if (summary.findings[0]) return localized(summary.findings[0].texts);
  return (
    jobTrouble(summary) ??
    t.lesson.uneventful(seconds(summary.wall_s), ifMeasured(summary.cores_busy, compact), compact(summary.handoffs))
  );
}

/** The title of what is shown, and whether a lesson's experiment has been changed. */
export function Title({ children }: { children?: ComponentChildren }) {
  const session = useSession();
  return (
    <div class="headline-title">
      <h1>{titleOf(session)}</h1>
      {session.lesson.value && !session.variant.value && session.track.value.experiment.value && (
        <span class="badge">{t.lesson.changed}</span>
      )}
      {children}
    </div>
  );
}

/** A title, if it has none above it, and what to look at, unless that would give an answer away. */
export function Headline({ withheld, children }: { withheld: boolean; children: ComponentChildren }) {
  const session = useSession();
  return (
    <div class="headline">
      {children}
      {!withheld && (
        <p class="headline-sentence">
          <Inline text={sentenceOf(session)} />
        </p>
      )}
    </div>
  );
}

export function Variants() {
  const session = useSession();
  const lesson = session.lesson.value;
  if (!lesson || (lesson.variants.length === 1 && session.variant.value)) return null;
  const { tab, part } = session.place.value;
  const choose = (variant: string) => {
    const experiment = lesson.variants.find(({ id }) => id === variant)?.experiment;
    // In a comparison, a variant replaces only the chosen run.
    if (experiment && session.others.value.some((track) => track.experiment.value)) void session.edit(experiment);
    else void session.go({ lesson: lesson.id, variant, tab, part });
  };
  return (
    <Segmented
      label={t.lesson.variants}
      options={lesson.variants.map(({ id, label }) => ({ value: id, label: localized(label) }))}
      value={session.variant.value?.id}
      onChange={choose}
    />
  );
}
