import type { ComponentChildren } from "preact";
import { pythonOptions } from "../controls/controls";
import { duration } from "../format";
import { t, type Language } from "../i18n";
import { maxWords, type OwnSlide, type OwnText } from "../state/course";
import { anyLanguage } from "../state/own-lesson";
import { useSession, type Session } from "../state/session";
import { shownAddress } from "../state/shown-address";
import { Field } from "../ui/field";
import { Select } from "../ui/select";
import { counting, Stepper } from "../ui/stepper";

interface WordsProps {
  label: string;
  language: Language;
  text: OwnText;
  rows?: number;
  limit?: number;
  onChange: (text: OwnText) => void;
}

/** Words in one language. While they are empty, it shows in grey what a reader of that language gets. */
export function WordsField({ label, language, text, rows = 2, limit = maxWords, onChange }: WordsProps) {
  return (
    <Field label={label}>
      <textarea
        class="input"
        aria-label={label}
        lang={language}
        rows={rows}
        maxLength={limit}
        placeholder={anyLanguage(text).en}
        value={text[language] ?? ""}
        onInput={({ currentTarget }) => onChange({ ...text, [language]: currentTarget.value })}
      />
    </Field>
  );
}

export function CodeField({
  label,
  code,
  onChange,
}: {
  label: string;
  code: string;
  onChange: (code: string) => void;
}) {
  return (
    <Field label={label}>
      <textarea
        class="input own-code"
        aria-label={label}
        rows={Math.min(code.split("\n").length + 1, 24)}
        wrap="off"
        autocapitalize="off"
        spellcheck={false}
        value={code}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </Field>
  );
}

/** The program on the timeline as a slide, with its settings, its zoom and its plotted variables. */
export function slideOfTimeline(session: Session, lessonProgram: string): OwnSlide | undefined {
  const { program, ...settings } = session.track.value.experiment.value ?? {};
  if (program === undefined) return undefined;
  const { view, variables } = shownAddress(session);
  return {
    caption: {},
    settings: { ...settings, threads: undefined },
    program: program === lessonProgram ? undefined : program,
    view: view && [Math.max(Math.floor(view.start), 0), Math.ceil(view.end)],
    variables: variables && [...variables],
  };
}

interface SlideProps {
  slide: OwnSlide;
  index: number;
  /** The lesson's. */
  program: string;
  language: Language;
  onChange: (slide: OwnSlide) => void;
  /** Buttons that act on the whole slide. */
  children: ComponentChildren;
}

export function SlideFields({ slide, index, program, language, onChange, children }: SlideProps) {
  const shown = slideOfTimeline(useSession(), program);
  const { caption, settings, view } = slide;
  const set = (key: string) => (value: string | number) =>
    onChange({ ...slide, settings: { ...settings, [key]: value } });
  const given = (key: string) => {
    const value = settings[key];
    return typeof value === "string" || typeof value === "number" ? value : "";
  };
  const python = String(given("python"));
  const versions = pythonOptions(true);
  const listed = versions.some(({ value }) => value === python);
  const ownCode = slide.program !== undefined;
  return (
    <fieldset class="own-slide">
      <legend>{t.learn.slide(index + 1)}</legend>
      <WordsField
        label={t.present.caption}
        language={language}
        text={caption}
        onChange={(caption) => onChange({ ...slide, caption })}
      />
      <div class="row">
        <Select
          label={t.controls.python}
          options={listed ? versions : [{ value: python, label: python }, ...versions]}
          value={python}
          onChange={set("python")}
        />
        <span class="label">{t.controls.cores}</span>
        <Stepper label={t.controls.cores} {...counting(given("cores"))} onChange={set("cores")} />
        <label>
          <input
            type="checkbox"
            checked={ownCode}
            onChange={() => onChange({ ...slide, program: ownCode ? undefined : program })}
          />
          {t.ownLesson.ownCode}
        </label>
      </div>
      {slide.program !== undefined && (
        <CodeField
          label={t.ownLesson.ownCode}
          code={slide.program}
          onChange={(code) => onChange({ ...slide, program: code })}
        />
      )}
      <div class="row">
        <button
          type="button"
          class="button"
          title={t.ownLesson.takeMeans}
          disabled={!shown}
          onClick={() => shown && onChange({ ...shown, caption })}
        >
          {t.ownLesson.take}
        </button>
        <span class="small muted">
          {view ? t.tracks.range(duration(view[0]), duration(view[1])) : t.tracks.wholeRun}
        </span>
        <span class="own-slide-tools">{children}</span>
      </div>
    </fieldset>
  );
}
