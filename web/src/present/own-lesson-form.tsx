import "./own-lesson.css";
import { useSignal } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import { describe, problemOf } from "../api/reply";
import { language, localized, t, type Language } from "../i18n";
import { languages } from "../i18n/languages";
import { maxChoices, maxProse, maxSlides, type OwnLesson, type OwnPart } from "../state/course";
import { anyLanguage, experimentOfSlide, ownTitle, slideId } from "../state/own-lesson";
import { useSession, type Session } from "../state/session";
import { newId } from "../state/storage";
import { Icon, IconButton } from "../ui/icon";
import { Segmented } from "../ui/segmented";
import { CodeField, SlideFields, slideOfTimeline, WordsField } from "./own-lesson-fields";

const checkAfterMs = 400;

const firstProgram = `import threading

THREADS = 2

def work():
    total = 0
    for n in range(200_000):
        total += n

threads = [threading.Thread(target=work) for _ in range(THREADS)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
`;

const emptyChoice = { text: {}, why: {} };

/** A lesson to fill in, about the program on the timeline if there is one. */
export function newLesson(session: Session): OwnPart {
  const program = session.program.ran.value ?? firstProgram;
  const slide = slideOfTimeline(session, program) ?? { caption: {}, settings: { python: "3.13", cores: 2 } };
  const question = { text: {}, choices: [emptyChoice, emptyChoice], answer: 0 };
  return { lesson: `own-${newId()}`, own: { title: {}, program, question, slides: [slide], explanation: {}, try: {} } };
}

/** A lecturer's own lesson: its program, question, slides and explanation, in any of the page's languages. */
export function OwnLessonFields({ part, onChange }: { part: OwnPart; onChange: (part: OwnPart) => void }) {
  const session = useSession();
  const { own } = part;
  const open = useSignal(!anyLanguage(own.title).en);
  const writing = useSignal<Language>(language.value);
  const change = (changed: Partial<OwnLesson>) => onChange({ ...part, own: { ...own, ...changed } });
  const words = (key: "title" | "explanation" | "try") => ({
    label: t.ownLesson[key],
    language: writing.value,
    text: own[key],
    onChange: (text: OwnLesson["title"]) => change({ [key]: text }),
  });
  const preview = (slide: string, variables?: string[]) => () => {
    session.editingCourse.value = false;
    void session.go({ lesson: part.lesson, slide, alone: true, variables });
  };
  const { slides } = own;
  return (
    <details open={open.value} onToggle={({ currentTarget }) => (open.value = currentTarget.open)}>
      <summary>{localized(ownTitle(own))}</summary>
      {open.value && (
        <div class="own-lesson">
          <div class="row own-lesson-head">
            <span class="label">{t.ownLesson.writingIn}</span>
            <Segmented
              label={t.ownLesson.writingIn}
              options={(Object.keys(languages) as Language[]).map((value) => ({ value, label: languages[value].name }))}
              value={writing.value}
              onChange={(code) => (writing.value = code)}
            />
            <span class="small muted">{t.ownLesson.languagesMean}</span>
            <button type="button" class="button" onClick={preview("question")}>
              {t.ownLesson.preview}
            </button>
          </div>
          <div class="stack">
            <WordsField {...words("title")} rows={1} />
            <CodeField label={t.ownLesson.program} code={own.program} onChange={(program) => change({ program })} />
            <Fault own={own} />
            <WordsField {...words("explanation")} rows={5} limit={maxProse} />
            <WordsField {...words("try")} />
          </div>
          <div class="stack">
            <QuestionFields
              question={own.question}
              language={writing.value}
              onChange={(question) => change({ question })}
            />
            {slides.map((slide, index) => (
              <SlideFields
                key={index}
                {...{ slide, index }}
                program={own.program}
                language={writing.value}
                onChange={(changed) => change({ slides: slides.with(index, changed) })}
              >
                <IconButton
                  icon="play"
                  label={t.ownLesson.previewSlide}
                  onClick={preview(slideId(index), slide.variables)}
                />
                <IconButton
                  icon="up"
                  label={t.ownLesson.slideEarlier}
                  disabled={index === 0}
                  onClick={() => change({ slides: slides.toSpliced(index, 1).toSpliced(index - 1, 0, slide) })}
                />
                <IconButton
                  icon="trash"
                  label={t.ownLesson.removeSlide}
                  disabled={slides.length === 1}
                  onClick={() => change({ slides: slides.toSpliced(index, 1) })}
                />
              </SlideFields>
            ))}
            <AddButton
              label={t.ownLesson.addSlide}
              disabled={slides.length === maxSlides}
              onClick={() => change({ slides: [...slides, { settings: {}, ...slides.at(-1), caption: {} }] })}
            />
          </div>
        </div>
      )}
    </details>
  );
}

function AddButton({ label, disabled, onClick }: { label: string; disabled: boolean; onClick: () => void }) {
  return (
    <button type="button" class="button own-add" disabled={disabled} onClick={onClick}>
      <Icon name="plus" />
      {label}
    </button>
  );
}

type Question = OwnLesson["question"];

function QuestionFields(props: { question: Question; language: Language; onChange: (question: Question) => void }) {
  const { question, language, onChange } = props;
  const { choices, answer } = question;
  const group = useId();
  const remove = (index: number) => () =>
    onChange({ ...question, choices: choices.toSpliced(index, 1), answer: answer - Number(index < answer) });
  return (
    <>
      <WordsField
        label={t.learn.question}
        language={language}
        text={question.text}
        onChange={(text) => onChange({ ...question, text })}
      />
      {choices.map((choice, index) => {
        const letter = String.fromCharCode(65 + index);
        const field = (key: "text" | "why", label: string) => (
          <WordsField
            {...{ label, language }}
            rows={1}
            text={choice[key]}
            onChange={(text) => onChange({ ...question, choices: choices.with(index, { ...choice, [key]: text }) })}
          />
        );
        return (
          <div key={index} class="own-choice">
            {field("text", t.ownLesson.choice(letter))}
            {field("why", t.ownLesson.why(letter))}
            <label>
              <input
                type="radio"
                name={group}
                aria-label={t.ownLesson.isRight(letter)}
                checked={index === answer}
                onChange={() => onChange({ ...question, answer: index })}
              />
              {t.ownLesson.right}
            </label>
            <IconButton
              icon="trash"
              label={t.ownLesson.removeChoice(letter)}
              disabled={choices.length <= 2 || index === answer}
              onClick={remove(index)}
            />
          </div>
        );
      })}
      <AddButton
        label={t.ownLesson.addChoice}
        disabled={choices.length === maxChoices}
        onClick={() => onChange({ ...question, choices: [...choices, emptyChoice] })}
      />
    </>
  );
}

/** Says which slide the server would refuse, before a class finds out. */
function Fault({ own }: { own: OwnLesson }) {
  const { api } = useSession();
  const fault = useSignal<string>();
  const experiments = own.slides.map((slide) => experimentOfSlide(own, slide));
  useEffect(() => {
    let current = true;
    const check = async () => {
      const faults = experiments.map((experiment, index) =>
        api.parse(experiment).then(
          () => undefined,
          (error: unknown) => t.ownLesson.fault(index + 1, describe(problemOf(error))),
        ),
      );
      const first = (await Promise.all(faults)).find(Boolean);
      if (current) fault.value = first;
    };
    const timer = setTimeout(() => void check(), checkAfterMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(experiments), language.value]);
  return fault.value ? (
    <p class="notice bad" role="alert">
      {fault.value}
    </p>
  ) : (
    <p class="small muted">{t.ownLesson.onlySimulated}</p>
  );
}
