import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "../i18n";
import { Api } from "./http";
import { describe, problemOf, Refusal } from "./reply";

test("every way in which a request can fail has a cause in both languages", async (t) => {
  const page = (status: number) => () => new Response("<html>", { status, headers: { "Content-Type": "text/html" } });
  const busy = () => Response.json({ code: "busy", message: "the server is busy" }, { status: 503 });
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

test("a problem's place is translated with its cause", async () => {
  await setLanguage("zh");
  const said = [{ line: 2, column: 9, path: "cores" }, { line: 2 }, { path: "too small" }, {}].map((place) =>
    describe({ code: "bad-input", message: "in any words", cause: "too small", cause_zh: "太小", ...place }),
  );
  await setLanguage("en");
  assert.deepEqual(said, ["第 2 行第 9 列：cores: 太小", "第 2 行：太小", "too small: 太小", "太小"]);
});
