import assert from "node:assert/strict";
import { test } from "node:test";
import { readCourse } from "./course";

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
