import assert from "node:assert/strict";
import { test } from "node:test";
import { formatAddress, parseAddress, shortened, type Address } from "./address";

// Links that people have shared look like this, so it must always open.
const format1 =
  "f=1&m=1&x=AB-_c&c=DE&c=run:77&lesson=convoy&view=10-2000&at=55&speed=1e-7&play=loop&open=thread:0,core:1&tab=sweep" +
  "&sweep=cores%3D1,2&sweep=%E7%8C%AA%26.count%3D4&seeds=3&plot=throughput:hog&beat=2&part=0&course=e30&room=k3&embed=1";

const meaning: Address = {
  format: "1",
  model: "1",
  subjects: [{ token: "AB-_c" }, { token: "DE" }, { recording: "77" }],
  lesson: "convoy",
  view: { start: 10, end: 2000 },
  playhead: 55,
  speed: 1e-7,
  play: "loop",
  opened: ["thread:0", "core:1"],
  tab: "sweep",
  sweep: {
    axes: [
      { setting: "cores", text: "1,2" },
      { setting: "猪&.count", text: "4" },
    ],
    seeds: 3,
    plot: "throughput:hog",
  },
  slide: 2,
  course: "e30",
  part: 0,
  room: "k3",
  embed: true,
};

test("a link of format 1 is read and written unchanged", () => {
  assert.deepEqual(parseAddress(`http://localhost:8080/#${format1}`), meaning);
  assert.deepEqual(parseAddress(format1.replaceAll("&", "&amp;")), meaning);
  assert.equal(formatAddress(meaning), format1);
});

test("a link is read alike after a chat program has encoded its & or =", () => {
  const twice = encodeURIComponent(encodeURIComponent(format1));
  for (const link of [format1.replaceAll("=", "%3D"), encodeURIComponent(format1), twice]) {
    assert.deepEqual(parseAddress(`#${link}`), meaning, link);
  }
  const plain = "f=1&m=1&x=AB&lesson=convoy&caption=a+b";
  for (const separator of ["%26", "%26amp%3B"]) {
    assert.deepEqual(parseAddress(plain.replaceAll("&", separator)), parseAddress(plain));
  }
  const words = { lesson: "convoy", caption: "a&x=b 100%26" };
  assert.deepEqual(parseAddress(formatAddress(words)), words);
});

test("a range and a busy machine are kept", () => {
  const address = { subjects: [{ token: "A" }, { recording: "7", priorLoad: 0.85 }], selection: { start: 5, end: 9 } };
  assert.equal(formatAddress(address), "x=A&c=run:7&busy=,0.85&range=5-9");
  assert.deepEqual(parseAddress(formatAddress(address)), address);
});

test("a view that makes no sense is ignored", () => {
  assert.deepEqual(parseAddress("#lesson=a&view=9-3&at=NaN&speed=-1&tab=nope&beat=1.5&part=x&other=1"), {
    lesson: "a",
  });
  assert.deepEqual(parseAddress("#view=0-Infinity&at=1e99"), {});
});

test("an emptied token is kept, for the server to call the link damaged", () => {
  for (const cut of ["#f=1&x=", "#f=1&m=1&x", "#f=1&m", "#f"])
    assert.deepEqual(parseAddress(cut).subjects, [{ token: "" }]);
});

test("however a link is damaged, it is read, and rewriting it changes nothing more", () => {
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const junk = ["", "&", "=", "%", "%ZZ", "-", ",", ":", "#", "+", "e9", "\ud800", "猪", "&c=", "&sweep="];
  const rewritten = (fragment: string) => formatAddress(parseAddress(`#${fragment}`));
  for (let round = 0; round < 3000; round++) {
    let damaged = format1;
    for (let cuts = 1 + below(4); cuts > 0; cuts--) {
      const at = below(damaged.length);
      damaged = damaged.slice(0, at) + (junk[below(junk.length)] ?? "") + damaged.slice(at + below(6));
    }
    const once = rewritten(damaged);
    assert.equal(rewritten(once), once, damaged);
  }
});

test("a link keeps a program's selected line and its variables, whatever their keys hold", () => {
  const address: Address = { line: 7, instructions: true, variables: ["n", "d['a&b=c,%26']"] };
  assert.deepEqual(parseAddress(formatAddress(address)), address);
});

test("the first screen has an empty address, and an untouched step a short one", () => {
  const picture = parseAddress("f=1&m=1&x=AB&view=1-9&at=5&play=loop");
  const short = (place: Address) => formatAddress(shortened({ ...picture, ...place }));
  assert.equal(short({ lesson: "thrashing", welcome: true }), "");
  assert.equal(short({ lesson: "convoy", slide: "close", alone: true }), "lesson=convoy&step=close");
  assert.equal(
    short({ lesson: "convoy", slide: "close", alone: true, play: undefined }),
    "lesson=convoy&view=1-9&at=5&step=close",
  );
  assert.match(short({ lesson: "convoy", slide: "close" }), /x=AB.*beat=close/);
  assert.deepEqual(parseAddress("lesson=convoy&step=Close"), { lesson: "convoy", slide: "close", alone: true });
});
