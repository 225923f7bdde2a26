import { useEffect, useRef } from "preact/hooks";
import { useMoment } from "../explain/use-moment";
import { localized, t } from "../i18n";
import { annotationsOf } from "../program/annotations";
import { Listing, PlainText, revealLine } from "../program/listing";
import { useSession, type Session } from "../state/session";
import { statusOf } from "../state/thread-status";
import { usePlayhead } from "../tracks/playhead";
import { Segmented } from "../ui/segmented";
import type { ThreadLine, Variant } from "../wire";
import { threadLines, variantLike } from "./step-lines";

/** The variant whose listing stands for the chosen run. */
export function listedVariant({ variant, lesson, track }: Session): Variant | undefined {
  return variant.value ?? variantLike(lesson.value, track.value.experiment.value);
}

/** The width of the longest line. A Chinese character takes two columns. */
function columnsOf(text: string): number {
  return Math.max(...text.split("\n").map((line) => line.replace(/[\u3000-\uffef]/g, "  ").length));
}

/** A lesson's listing, to read, with each thread on its line. Of two variants that differ, either can be chosen. */
export function LessonCode() {
  const session = useSession();
  const [variant, track] = [listedVariant(session), session.track.value];
  if (!variant) return null;
  const run = track.run.value;
  const text = localized(variant.listing).trimEnd();
  const options = session.tracks.value.flatMap((value) => {
    const other = session.variantOf(value);
    return other ? { value, label: localized(other.label) } : [];
  });
  return (
    <section class="lesson-code" aria-label={t.lesson.python} style={{ "--columns": columnsOf(text) }}>
      {options.length > 1 && (
        <Segmented
          label={t.learn.codeOf}
          options={options}
          value={track}
          onChange={(one) => (session.chosen.value = one)}
        />
      )}
      {variant.experiment.program !== undefined ? (
        <Marked text={text} threads={session.program.replayOf().threads.value} />
      ) : run && track.result.value ? (
        <MarkedBySteps key={run.url} text={text} variant={variant} runUrl={run.url} />
      ) : (
        <Marked text={text} threads={[]} />
      )}
      {!session.variant.value && <p class="small muted">{t.learn.listingStays}</p>}
    </section>
  );
}

function MarkedBySteps({ text, variant, runUrl }: { text: string; variant: Variant; runUrl: string }) {
  const names = useSession().track.value.meta.value?.threads.map(({ name }) => name) ?? [];
  const { moment, stale } = useMoment(runUrl, usePlayhead());
  const threads = moment && !stale ? threadLines(moment, names, variant) : [];
  return <Marked text={text} threads={threads} partial={names.length > threads.length} />;
}

function Marked({ text, threads, partial }: { text: string; threads: readonly ThreadLine[]; partial?: boolean }) {
  const { track } = useSession();
  const scroller = useRef<HTMLDivElement>(null);
  const layout = track.value.tiles.value?.layout.value;
  const placed = threads.filter(({ line }) => line);
  const current = (placed.find((thread) => statusOf(thread) === "runs") ?? placed.at(-1))?.line;
  useEffect(() => {
    // The code stays still under a pointer that reads it.
    if (!scroller.current?.matches(":hover, :focus-within")) revealLine(scroller.current, current);
  }, [current]);
  return (
    <Listing
      {...{ text, threads, partial, scroller }}
      tones={layout?.tones}
      annotations={annotationsOf(layout?.meta, track.value.findings.value)}
    >
      <PlainText text={text} />
    </Listing>
  );
}
