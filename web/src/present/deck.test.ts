import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "../i18n";
import type { Address } from "../state/address";
import { packCourse, readCourse, unpackCourse, type Part } from "../state/course";
import { Deck, stopsOf, type Stop } from "./deck";

const parts: Part[] = [
  { lesson: "a", captions: { y: "我的说明 <b>" } },
  { link: "f=1&m=1&x=AB&view=1-2&room=r", title: "Mine", caption: "Look" },
  { lesson: "unknown" },
  { lesson: "a" },
];
const problem = { code: "not-found", message: "no such lesson" } as const;
const lesson = { beats: [{ id: "x" }, { id: "y" }], explanation: { en: "Why" }, challenges: ["race"] };
const inspect = (part: Part, alone?: boolean) => {
  if ("link" in part) return Promise.resolve<Stop[]>([{ slide: "free", alone }]);
  return Promise.resolve(part.lesson === "unknown" ? problem : stopsOf(lesson, part, alone));
};
const deck = new Deck(parts, inspect);

async function walk(from: Address | undefined, direction: 1 | -1): Promise<Address[]> {
  return from ? [from, ...(await walk(await deck.neighbour(from, direction), direction))] : [];
}

test("a clicker passes every slide once, and the same ones backwards", async () => {
  const slides = await walk(await deck.enter(0, 1), 1);
  assert.equal(
    slides.map(({ part, slide }) => `${part ?? ""}:${slide ?? ""}`).join(" "),
    "0:question 0:answer 0:x 0:y 1:free 3:question 3:answer 3:x 3:y",
  );
  assert.deepEqual(
    slides.flatMap(({ caption }) => caption ?? []),
    ["我的说明 <b>", "Look"],
  );
  assert.ok(slides.every(({ room }) => room === undefined));
  assert.deepEqual(await walk(slides.at(-1), -1), slides.toReversed());
});

test("a student alone goes on from the slides to the explanation, the sandbox and the challenges", async () => {
  const own = new Deck(parts.slice(0, 2), (part) => inspect(part, true));
  const steps = [];
  for (let at = await own.enter(0, 1); at; at = await own.neighbour(at, 1)) steps.push(at);
  assert.equal(steps.map(({ slide }) => slide).join(" "), "question x y explanation sandbox challenges free");
  assert.ok(steps.every(({ alone }) => alone));
});

test("a course of format 1 keeps each caption on its slide, wherever that has moved", () => {
  const [part] = readCourse('{"course": 1, "parts": [{"lesson": "a", "captions": ["first", "", "third"]}]}');
  const beats = [{ id: "new" }, { id: "c", number: 3 }, { id: "b", number: 2 }, { id: "a", number: 1 }];
  const captions = (one: Part | undefined) => stopsOf({ beats }, one).map(({ caption }) => caption ?? "-");
  assert.deepEqual(captions(part).slice(2), ["-", "third", "-", "first"]);
  assert.deepEqual(captions(unpackCourse(packCourse(part ? [part] : []))[0]), captions(part));
  // The editor writes by id, and an emptied caption does not bring the old one back.
  assert.deepEqual(captions({ lesson: "a", captions: { 1: "first", 3: "third", a: "" } }).slice(2), [
    "-",
    "third",
    "-",
    "-",
  ]);
});

test("each part that is skipped is told of on one slide", async () => {
  const bad = { lesson: "unknown" };
  const gapped = new Deck([bad, bad, ...parts, bad], inspect);
  const told = [];
  for (let at = await gapped.enter(0, 1); at; at = await gapped.neighbour(at, 1)) {
    for (const { part } of await gapped.faultsAt(at)) told.push(`${part} on ${at.part ?? ""}:${at.slide ?? ""}`);
  }
  assert.deepEqual(told, ["0 on 2:question", "1 on 2:question", "4 on 5:question", "6 on 5:y"]);
});

test("a picture from outside the course leads into it", async () => {
  assert.equal((await deck.neighbour({ slide: "free" }, 1))?.part, 0);
  assert.equal((await deck.neighbour({ lesson: "b", slide: "question" }, 1))?.slide, "answer");
  assert.equal((await deck.neighbour({ lesson: "b", slide: "y" }, 1))?.lesson, "a");
});

test("a course survives its link, and one of format 1 opens", () => {
  assert.deepEqual(unpackCourse(packCourse(parts)), parts);
  assert.deepEqual(unpackCourse("eyJjb3Vyc2UiOjEsInBhcnRzIjpbeyJsZXNzb24iOiJjb252b3kifV19"), [{ lesson: "convoy" }]);
});

test("a bad course names the place and the cause", async () => {
  assert.throws(() => readCourse('{"course":3,"parts":[]}'), /course: this release reads course formats 1 and 2/);
  assert.throws(() => readCourse('{"course":1,"parts":[{"lesson":"a"},7]}'), /parts\.1: .*wrong kind/);
  assert.throws(() => readCourse('{"course":1,"parts":[{"lesson":"a","caption":""}]}'), /0\.caption: a part has/);
  await setLanguage("zh");
  for (const text of ["", "7", '{"course":1}', '{"course":1,"parts":[{"lesson":7}]}'])
    assert.throws(() => readCourse(text), /^Error: [\w.]+: \p{Script=Han}/u, text);
  assert.throws(() => unpackCourse("e"), /被截断/);
  await setLanguage("en");
});
