import assert from "node:assert/strict";
import { test } from "node:test";
import { ownPartOf, readCourse } from "./course";
import { anyLanguage } from "./own-lesson";

test("a course that was typed by hand names the same lessons", () => {
  const typed = '{"$schema": "x", "course": "1", "parts": [{"lesson": " Convoy "}, {"lesson": "ｃｏｎｖｏｙ"}]}';
  assert.deepEqual(readCourse(typed), [{ lesson: "convoy" }, { lesson: "convoy" }]);
});

test("a slip in the JSON is placed", () => {
  assert.throws(() => readCourse('{"course": 1, "parts": [],}'), /not JSON: .*position 26/);
});

test("a picture needs only its link", () => {
  assert.deepEqual(readCourse('{"course": 1, "parts": [{"link": "a", "title": "Ours"}, {"link": "b"}]}'), [
    { link: "a", title: "Ours", caption: "" },
    { link: "b", title: "", caption: "" },
  ]);
});

const own = {
  title: "Mine",
  program: "pass",
  question: { text: { zh: "为什么？" }, choices: [{ text: "a" }, { text: "b", why: "No." }], answer: 0 },
  slides: [{ caption: "Look" }],
};
const courseOf = (...lessons: object[]) =>
  JSON.stringify({ course: 2, parts: lessons.map((own) => ({ lesson: "mine", own })) });

test("a lesson that was typed by hand needs only one language", () => {
  const lesson = ownPartOf(readCourse(courseOf(own)), "mine")?.own;
  assert.deepEqual(lesson?.title, { en: "Mine" });
  assert.deepEqual(anyLanguage(lesson.question.text), { en: "为什么？", zh: "为什么？" });
});

test("a fault in a lecturer's own lesson is placed", () => {
  const faults: [object[], RegExp][] = [
    [[{ ...own, slides: [] }], /parts\.0\.own\.slides: there must be from 1 to 30/],
    [[{ ...own, question: { ...own.question, answer: 2 } }], /own\.question: answer must be/],
    [[{ ...own, question: { ...own.question, answer: 0.5 } }], /own\.question: answer must be/],
    [[{ ...own, code: "" }], /own\.code: the keys here are title, program/],
    [[{ ...own, title: "x".repeat(1001) }], /own\.title\.en: the limit is 1000/],
    [
      [{ ...own, slides: [{ variables: ["a", "b", "c", "d", "e"] }] }],
      /slides\.0\.variables: there must be from 0 to 4/,
    ],
    [[own, own], /parts: two of its own lessons have the same id/],
  ];
  for (const [lessons, message] of faults) assert.throws(() => readCourse(courseOf(...lessons)), message);
});
