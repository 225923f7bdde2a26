import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { language, preferredLanguage, setLanguage, type Language } from "../i18n";
import { languages } from "../i18n/languages";
import type { Theme } from "../timeline";
import { stored } from "./storage";

function matches(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const value = signal(media.matches);
  media.addEventListener("change", () => (value.value = media.matches));
  return value;
}

/** What the reader has chosen. Until they do, the page follows the browser. */
export class Preferences {
  readonly reducedMotion = matches("(prefers-reduced-motion: reduce)");
  /** True of a window that has room for a picture in large type. */
  readonly roomy = matches("(width >= 80rem) and (height >= 54rem)");
  private readonly prefersDark = matches("(prefers-color-scheme: dark)");
  private readonly chosenTheme = stored<Theme | null>("localStorage", "theme", null);
  private readonly chosenLanguage = stored<Language | null>("localStorage", "language", null);
  readonly allControls = stored("localStorage", "allControls", false);
  readonly theme = computed<Theme>(() => this.chosenTheme.value ?? (this.prefersDark.value ? "dark" : "light"));
  /** Resolves when the page has the words of its first language. */
  readonly ready = setLanguage(preferredLanguage([this.chosenLanguage.value ?? "", ...navigator.languages]));

  constructor() {
    effect(() => {
      document.documentElement.dataset.theme = this.theme.value;
      document.documentElement.lang = languages[language.value].tag;
    });
  }

  switchTheme(): void {
    this.chosenTheme.value = this.theme.value === "dark" ? "light" : "dark";
  }

  chooseLanguage(code: Language): void {
    this.chosenLanguage.value = code;
    void setLanguage(code);
  }
}
