import assert from "node:assert/strict";
import { test } from "node:test";
import { preferredLanguage, setLanguage, t } from ".";
import { languages } from "./languages";

/** Names that are the same in every language, and an article. */
const untranslated =
  /\b(GIL|CPU|CPython|Python|Jython|Linux|Mac|YAML|JSON|HTML|SVG|PNG|CSV|Perfetto|Chrome|Ctrl|The|[Tt]ick)\b/g;

/** A message's own words: of a function, those in its source from the first quote on, less the values put into them. */
function wordsOf(message: unknown): string {
  if (typeof message === "string") return message;
  return (/["`].*["`]/s.exec(String(message))?.[0] ?? "").replace(/\$\{[^}]*\}/g, "…");
}

// The compiler sees that each catalogue has every id, with the same values.
for (const [code, { load }] of Object.entries(languages).slice(1)) {
  test(`the catalogue ${code} leaves nothing empty or in English`, async () => {
    const catalogue: Record<string, Record<string, unknown>> = { ...(await load()) };
    for (const [area, messages] of Object.entries(await languages.en.load())) {
      for (const [id, message] of Object.entries(messages)) {
        const [english, own] = [wordsOf(message), wordsOf(catalogue[area]?.[id])];
        assert.ok(own && (own !== english || !/[a-z]{3}/i.test(english.replace(untranslated, ""))), `${area}.${id}`);
      }
    }
  });
}

test("the language that was chosen last wins, whichever catalogue comes first", async () => {
  await Promise.all([setLanguage("zh"), setLanguage("en")]);
  assert.equal(t.ui.close, "Close");
});

test("the browser's first known language wins", () => {
  assert.equal(preferredLanguage(["tlh", "zh-CN", "en"]), "zh");
  assert.equal(preferredLanguage(["en-GB", "zh"]), "en");
  assert.equal(preferredLanguage(["tlh"]), "en");
});
