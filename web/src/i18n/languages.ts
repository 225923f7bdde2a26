import * as english from "./en";

/** Every message of the page, by area and id. A message with values is a function of them. */
export type Catalogue = typeof english;

interface Entry {
  /** What the language's button says. */
  name: string;
  /** Its BCP 47 tag, by which a browser picks fonts and a voice. */
  tag: string;
  load: () => Promise<Catalogue>;
}

/** The page's languages, by the codes that the server uses. Only English is in the first download. */
export const languages = {
  en: { name: "EN", tag: "en", load: () => Promise.resolve(english) },
  zh: { name: "中文", tag: "zh-Hans", load: () => import("./zh") },
} satisfies Record<string, Entry>;
