// A lesson that a lecturer wrote, in the form of the server's lessons.
import type { Api } from "../api/http";
import { t } from "../i18n";
import type { Experiment, Lesson, Text, Variant } from "../wire";
import { ownPartOf, type OwnLesson, type OwnPart, type OwnSlide, type OwnText, type Part } from "./course";

/** The lesson with an id: the course's own, or else the server's. */
export function lessonOf(api: Api, id: string, parts: Part[] = []): Promise<Lesson> {
  const own = ownPartOf(parts, id);
  return own ? ownLessonOf(api, own) : api.lesson(id);
}

/** A reader whose language the lecturer left empty gets any that was written. */
export function anyLanguage(text: OwnText): Text {
  return { ...text, en: [text.en, ...Object.values(text)].find(Boolean) ?? "" };
}

/** Words of the page's own, which are read anew when its language changes. */
function spoken(say: () => string): Text {
  return {
    get en() {
      return say();
    },
  };
}

export function ownTitle({ title }: OwnLesson): Text {
  return anyLanguage(title).en ? anyLanguage(title) : spoken(() => t.ownLesson.untitled);
}

export function experimentOfSlide({ program }: OwnLesson, slide: OwnSlide): Partial<Experiment> {
  return { ...slide.settings, program: slide.program ?? program };
}

async function ownLessonOf(api: Api, { lesson: id, own }: OwnPart): Promise<Lesson> {
  // Slides that run the same experiment share a variant.
  const keys = own.slides.map((slide) => JSON.stringify(experimentOfSlide(own, slide)));
  const firstLike = (index: number) => keys.indexOf(keys[index] ?? "");
  const variants = own.slides.flatMap((slide, index) => (firstLike(index) === index ? variantOf(api, own, slide) : []));
  const { text, choices, answer } = own.question;
  const exercise = anyLanguage(own.try);
  return {
    id,
    chapter: spoken(() => t.ownLesson.chapter),
    title: ownTitle(own),
    look: anyLanguage(own.slides[0]?.caption ?? {}),
    question: {
      text: anyLanguage(text),
      variant: slideId(0),
      choices: choices.map(({ text, why }) => ({ text: anyLanguage(text), why: anyLanguage(why) })),
      answer,
    },
    explanation: anyLanguage(own.explanation),
    variants: await Promise.all(variants),
    beats: own.slides.map((slide, index) => ({
      id: slideId(index),
      caption: anyLanguage(slide.caption),
      figures: [],
      variant: slideId(firstLike(index)),
      view: viewOf(slide),
    })),
    try: exercise.en ? [{ text: exercise, variant: slideId(0) }] : [],
  };
}

async function variantOf(api: Api, own: OwnLesson, slide: OwnSlide): Promise<Variant> {
  const { experiment } = await api.parse(experimentOfSlide(own, slide));
  const index = own.slides.indexOf(slide);
  return {
    id: slideId(index),
    label: spoken(() => t.ownLesson.variant(index + 1, experiment.python, experiment.cores)),
    figures: [],
    experiment,
    listing: { en: experiment.program ?? "" },
    view: viewOf(slide),
  };
}

export function slideId(index: number): string {
  return `slide-${index + 1}`;
}

function viewOf({ view: [from_ns, to_ns] = [0, 0] }: OwnSlide): Variant["view"] {
  return { from_ns, to_ns, speed: 0 };
}
