import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Key, Layout, Strip, Subscription } from "../wire";
import type { FeedMessage } from "./feed";
import { rangeOf } from "./grid";
import { Store } from "./store";

const whole = { end_ns: 2 ** 30 - 1, done: true } as Layout;
const lanes = ["a"];

function storeOf({ mock }: TestContext, layout = whole) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const sent: Subscription[] = [];
  let receive: (message: FeedMessage) => void = () => assert.fail("the store does not listen");
  const store = new Store({ listen: (listener) => (receive = listener), subscribe: (next) => sent.push(next) });
  receive({ type: "layout", layout });
  return {
    store,
    sent,
    receive,
    /** Subscribes to some tiles, a frame after the last time. */
    look: (...keys: Key[]) => {
      mock.timers.tick(16);
      return store.subscribe(keys.map((key) => ({ lanes, range: rangeOf(key), level: key.level })));
    },
    give: (key: Key, strip: Partial<Strip> = {}) => {
      const tile = {
        key,
        complete: !strip.growing,
        lanes: [{ lane: "a", dense: true, spans: {}, marks: {}, ...strip }],
      };
      receive({ type: "tile", tile });
    },
    levels: (key: Key) => store.pieces(layout, "a", rangeOf(key), key.level).pieces.map((piece) => piece.key.level),
  };
}

test("a coarser tile stands in until a finer one comes", (t) => {
  const { give, look, levels } = storeOf(t);
  const fine = { level: 10, index: 77 };
  give({ level: 20, index: 0 });
  assert.deepEqual([look(fine), levels(fine)], [false, [20]]);
  give(fine);
  assert.deepEqual([look(fine), levels(fine)], [true, [10]]);
});

test("nothing is asked for below a tile that lists everything, and it replaces what was cut earlier", (t) => {
  const { sent, give, look, levels } = storeOf(t);
  for (const index of [0, 1]) give({ level: 2, index }, { growing: true });
  give({ level: 20, index: 0 }, { dense: false });
  assert.equal(look({ level: 3, index: 0 }), true);
  assert.deepEqual([sent, levels({ level: 3, index: 0 })], [[], [20]]);
});

test("a subscription is sent when something new is lacking, and lists what is held unless it grows", (t) => {
  const { sent, give, look } = storeOf(t);
  const key = (index: number) => ({ level: 10, index });
  give(key(0));
  give(key(1), { growing: true });
  for (let frame = 0; frame < 3; frame++) look(key(0), key(1));
  look(key(1));
  assert.equal(sent.length, 1);
  assert.deepEqual(sent[0]?.held, [{ key: key(0), lanes }]);
  look(key(2));
  assert.deepEqual(sent[1]?.views, [{ from_ns: 2 ** 19, to_ns: 3 * 2 ** 18, level: 10, lanes }]);
});

test("however fast the view moves, at most 100 subscriptions a second are sent, and the last one is", (t) => {
  const { store, sent } = storeOf(t);
  for (let index = 0; index < 1000; index++) {
    store.subscribe([{ lanes, range: rangeOf({ level: 0, index }), level: 0 }]);
    t.mock.timers.tick(1);
  }
  assert.equal(sent.length, 101);
  assert.equal(sent.at(-1)?.views?.[0]?.from_ns, 999 * 256);
});

test("after a restart the picture stays, and is asked for again once the run has caught up", (t) => {
  const { store, sent, receive, look } = storeOf(t, { ...whole, done: false });
  const key = { level: 10, index: 0 };
  look(key);
  receive({ type: "lost" });
  receive({ type: "layout", layout: { ...whole, end_ns: 5, done: false } });
  look(key);
  assert.deepEqual([store.layout.value?.end_ns, sent.length], [whole.end_ns, 1]);
  receive({ type: "extent", end_ns: 2 ** 31 });
  look(key);
  assert.deepEqual([store.layout.value?.end_ns, sent.length], [2 ** 31, 2]);
});

test("a run that ends elsewhere the second time is drawn afresh", (t) => {
  const { receive, give, look } = storeOf(t);
  const key = { level: 10, index: 0 };
  give(key);
  receive({ type: "layout", layout: { ...whole } });
  assert.equal(look(key), true);
  receive({ type: "layout", layout: { ...whole, end_ns: 2 ** 31 } });
  assert.equal(look(key), false);
});

test("old tiles are forgotten, so that memory stays flat, but none that would not be sent again", (t) => {
  const { store, give, look } = storeOf(t);
  look({ level: 0, index: 1 });
  for (let index = 0; index < 2500; index++) give({ level: 0, index });
  const kept = (index: number) => store.covers(whole, lanes, rangeOf({ level: 0, index }), 0);
  assert.deepEqual([kept(0), kept(1), kept(2499)], [false, true, true]);
});
