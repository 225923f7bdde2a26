// The server's notes and problems are English sentences, and a trace file keeps its
// notes as such. So they are translated where they are shown, by their Go formats.
import { language } from ".";
import { chinese } from "./server-chinese";

const sentences = Object.entries(chinese)
  // Where two formats match a sentence, the first is taken.
  .map(([format, zh]) => {
    const escaped = format.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    // A number must not swallow the words after it, where a longer sentence begins alike.
    const source = escaped.replace(
      /%%|%(?:\\\.\d+)?[a-z]/g,
      (verb) => ({ "%%": "%", "%d": "(-?\\d+)" })[verb] ?? "(.*?)",
    );
    return { pattern: new RegExp(`^${source}$`, "s"), zh };
  });

/** A note or problem in the page's language. One that is not known stays as it is. */
export function fromServer(text: string): string {
  if (language.value === "en") return text;
  for (const { pattern, zh } of sentences) {
    const values = pattern.exec(text);
    if (values) return zh.replace(/\{(\d)\}/g, (_, n: string) => fromServer(values[Number(n)] ?? ""));
  }
  return text;
}
