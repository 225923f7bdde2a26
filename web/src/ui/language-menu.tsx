import { language, type Language } from "../i18n";
import { languages } from "../i18n/languages";

/** A button for each of the other languages. */
export function LanguageMenu({ onChoose }: { onChoose: (code: Language) => void }) {
  return (Object.keys(languages) as Language[])
    .filter((code) => code !== language.value)
    .map((code, index) => (
      <button key={index} type="button" class="button quiet" lang={languages[code].tag} onClick={() => onChoose(code)}>
        {languages[code].name}
      </button>
    ));
}
