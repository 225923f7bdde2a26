import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "../i18n";
import { Api } from "./http";
import { causeOf, describe, problemOf, Refusal, withoutLine } from "./reply";

test("every way in which a request can fail has a cause in both languages", async (t) => {
  const page = (status: number) => () => new Response("<html>", { status, headers: { "Content-Type": "text/html" } });
  const texts = { en: "the server is busy", zh: "服务器繁忙" };
  const busy = () => Response.json({ code: "busy", message: texts.en, texts }, { status: 503 });
  for (const [answer, refused, en, zh] of [
    [busy, true, /^the server is busy$/, /^服务器繁忙$/],
    [page(413), true, /too large/, /太大/],
    [page(403), true, /answered 403/, /返回了 403/],
    [page(502), false, /cannot be reached/, /无法连接/],
    [() => Promise.reject(new TypeError("Failed to fetch")), false, /cannot be reached/, /无法连接/],
  ] as const) {
    t.mock.method(globalThis, "fetch", answer);
    const error = await new Api(undefined).about().catch((error: unknown) => error);
    assert.equal(error instanceof Refusal, refused);
    await setLanguage("zh");
    assert.match(describe(problemOf(error)), zh);
    await setLanguage("en");
    assert.match(describe(problemOf(error)), en);
  }
});

test("a problem can be told without its line, or without its place", async () => {
  const problem = {
    code: "bad-input",
    message: "line 2: cores: too small",
    texts: { en: "line 2: cores: too small", zh: "第 2 行：cores: 太小" },
    cause_texts: { en: "too small", zh: "太小" },
    line: 2,
    path: "cores",
  } as const;
  await setLanguage("zh");
  const said = [describe(problem), describe(withoutLine(problem)), causeOf(problem)];
  await setLanguage("en");
  assert.deepEqual(said, ["第 2 行：cores: 太小", "cores: 太小", "太小"]);
});
