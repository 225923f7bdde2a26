import { computed, signal } from "@preact/signals";
import * as english from "./en";
import { languages, type Catalogue } from "./languages";

export type Language = keyof typeof languages;

/** A text that the server gives in each of its languages. */
export type Text = Readonly<Partial<Record<Language, string>>>;

const current = signal<{ code: Language; catalogue: Catalogue }>({ code: "en", catalogue: english });
let wanted: Language | undefined;

export const language = computed(() => current.value.code);

/** The messages in the page's language: `t.ui.close`. Components that read one redraw when the language changes. */
export const t = new Proxy({} as Catalogue, { get: (_, area: keyof Catalogue) => current.value.catalogue[area] });

/** Changes the language once its catalogue has come. If that cannot be fetched, the language stays. */
export async function setLanguage(code: Language): Promise<void> {
  wanted = code;
  const catalogue = await languages[code].load().catch(() => undefined);
  if (catalogue && wanted === code) current.value = { code, catalogue };
}

/** Picks a language from a server's text, or else English. */
export function localized(text: Text): string {
  return text[language.value] || (text.en ?? "");
}

/** The first of a browser's preferred languages that the page speaks. */
export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().replace(/-.*/, ""));
  return codes.find((code): code is Language => Object.hasOwn(languages, code)) ?? "en";
}
