import "./course.css";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { causeOf, problemOf } from "../api/reply";
import { localized, t } from "../i18n";
import { sentenceOf, titleOf } from "../lesson/headline";
import { LinkLimit } from "../notices/link-limit";
import { linkTo, namesRecording } from "../state/link";
import { formatAddress, type Address } from "../state/address";
import { useSession } from "../state/session";
import { shownAddress } from "../state/shown-address";
import { CopyButton } from "../ui/copy";
import { FileButton } from "../ui/file-button";
import { Icon, IconButton } from "../ui/icon";
import { saveFile } from "../save";
import { Select } from "../ui/select";
import { UndoButtons, undoByKey } from "../ui/undo";
import { useWindowEvent } from "../ui/use-event";
import type { Lesson } from "../wire";
import { captionOf, maxWords, messageOf, packCourse, writeCourse, type LessonPart, type Part } from "../state/course";
import { packCourseFile } from "../state/file";
import { picture } from "./deck";
import { newLesson, OwnLessonFields } from "./own-lesson-form";
import { useDeck } from "./use-deck";

const restMs = 200;

/** Chooses, orders and captions a course. It lives in the address, so a reload loses nothing. */
export function CourseEditor({ onPresent }: { onPresent: () => void }) {
  const session = useSession();
  const deck = useDeck();
  const { course } = session.place.value;
  const { parts = [], damage } = session.course.value;
  const lessons = session.lessons.value;
  const failure = useSignal<string>();
  // Typing in one field is one step of undo.
  const typedIn = useRef<Element | null>(null);
  const keep = (next: Part[], field: Element | null = null) => {
    try {
      const packed = next.length > 0 ? packCourse(next) : undefined;
      if (field && field === typedIn.current) session.settle({ course: packed });
      else session.setCourse(packed);
      typedIn.current = field;
      failure.value = undefined;
    } catch (error) {
      failure.value = t.present.unchanged(messageOf(error));
    }
  };
  const { courseHistory } = session;
  useWindowEvent("keydown", (event) => undoByKey(event, courseHistory));
  if (courseHistory.canRedo.value) typedIn.current = null;
  const addShown = () => {
    const link = formatAddress(picture(shownAddress(session)));
    keep([...parts, { link, title: titleOf(session), caption: sentenceOf(session) }]);
  };
  const open = async (file: File) => {
    try {
      session.setCourse(await packCourseFile(file));
      failure.value = undefined;
    } catch (error) {
      failure.value = causeOf(problemOf(error));
    }
  };
  const first = useSignal<Address>();
  useEffect(() => {
    // A lesson of one's own is simulated again at each key. Typing in it does not change where the course starts.
    const types = typedIn.current !== null && !!parts[0] && "own" in parts[0];
    const timer = setTimeout(
      () => void deck.enter(0, 1).then((address) => (first.value = address)),
      types && first.value ? restMs : 0,
    );
    return () => clearTimeout(timer);
  }, [deck]);
  const recorded = parts.some((part) => "link" in part && namesRecording(part.link));
  const linkOf = (alone: boolean) => () => linkTo(session, formatAddress({ ...first.value, course, alone }), recorded);
  const start = async () => {
    onPresent();
    session.editingCourse.value = false;
    await session.go((await deck.enter(0, 1)) ?? {});
  };
  const trouble = failure.value ?? (damage && t.present.damaged(damage));

  return (
    <>
      {parts.length === 0 && <p class="muted">{t.present.emptyCourse}</p>}
      <ol class="course" hidden={parts.length === 0}>
        {parts.map((part, index) => {
          const moveTo = (to: number) => () => keep(parts.toSpliced(index, 1).toSpliced(to, 0, part));
          return (
            <li key={index}>
              <PartFields
                part={part}
                onChange={(changed) => keep(parts.with(index, changed), document.activeElement)}
              />
              <IconButton icon="up" label={t.present.earlier} disabled={index === 0} onClick={moveTo(index - 1)} />
              <IconButton
                icon="down"
                label={t.present.later}
                disabled={index === parts.length - 1}
                onClick={moveTo(index + 1)}
              />
              <IconButton icon="trash" label={t.present.remove} onClick={() => keep(parts.toSpliced(index, 1))} />
            </li>
          );
        })}
      </ol>
      <div class="row">
        <Select
          label={t.present.addLesson}
          options={[
            { value: "", label: t.present.addLesson },
            ...lessons.map(({ id, title }) => ({ value: id, label: localized(title) })),
          ]}
          value=""
          onChange={(lesson) => keep([...parts, { lesson }])}
        />
        <button type="button" class="button" disabled={!shownAddress(session).subjects?.length} onClick={addShown}>
          <Icon name="plus" />
          {t.present.addShown}
        </button>
        <button type="button" class="button" onClick={() => keep([...parts, newLesson(session)])}>
          <Icon name="code" />
          {t.ownLesson.write}
        </button>
        <FileButton label={t.present.openCourse} onFile={(file) => void open(file)} />
        <span class="course-undo">
          <UndoButtons history={courseHistory} />
        </span>
      </div>
      {trouble && (
        <p class="notice bad" role="alert">
          {trouble}
        </p>
      )}
      {parts.length > 0 && <LinkLimit link={linkOf(true)} />}
      {parts.length > 0 && (
        <div class="row course-actions">
          <CopyButton label={t.present.copyForStudents} text={linkOf(true)} />
          <CopyButton label={t.present.copyCourse} text={linkOf(false)} />
          <button
            type="button"
            class="button"
            onClick={() => saveFile("course.json", new Blob([writeCourse(parts, 2)]))}
          >
            <Icon name="download" />
            {t.present.saveCourse}
          </button>
          <button type="button" class="button primary" onClick={() => void start()}>
            <Icon name="present" />
            {t.present.startCourse}
          </button>
        </div>
      )}
    </>
  );
}

function PartFields({ part, onChange }: { part: Part; onChange: (part: Part) => void }) {
  if ("own" in part) return <OwnLessonFields key={part.lesson} part={part} onChange={onChange} />;
  if (!("link" in part)) return <LessonFields key={part.lesson} part={part} onChange={onChange} />;
  return (
    <div class="course-fields">
      <input
        class="input"
        aria-label={t.present.title}
        maxLength={maxWords}
        value={part.title}
        onInput={(event) => onChange({ ...part, title: event.currentTarget.value })}
      />
      <Caption label={t.present.caption} value={part.caption} onInput={(caption) => onChange({ ...part, caption })} />
    </div>
  );
}

function LessonFields({ part, onChange }: { part: LessonPart; onChange: (part: Part) => void }) {
  const session = useSession();
  const entry = session.lessons.value.find(({ id }) => id === part.lesson);
  const beats = useSignal<Lesson["beats"]>([]);
  const load = () =>
    session.api.lesson(part.lesson).then(
      (lesson) => (beats.value = lesson.beats),
      () => undefined,
    );
  return (
    <details onToggle={() => void load()}>
      <summary>{entry ? localized(entry.title) : t.present.unknownLesson(part.lesson)}</summary>
      <div class="course-fields">
        {beats.value.map((beat, index) => (
          <Caption
            key={index}
            label={`${t.present.caption} ${index + 1}`}
            placeholder={localized(beat.caption)}
            value={captionOf(part, beat)}
            onInput={(caption) => onChange({ ...part, captions: { ...part.captions, [beat.id]: caption } })}
          />
        ))}
      </div>
    </details>
  );
}

function Caption(props: { label: string; value: string; placeholder?: string; onInput: (text: string) => void }) {
  return (
    <textarea
      class="input"
      rows={2}
      maxLength={maxWords}
      aria-label={props.label}
      placeholder={props.placeholder}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}
