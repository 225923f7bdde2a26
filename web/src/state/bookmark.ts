import { computed, effect } from "@preact/signals";
import type { Place, Slide } from "./address";
import type { Session } from "./session";
import { stored } from "./storage";

interface Mark extends Pick<Place, "course" | "lesson" | "part" | "slide" | "title" | "caption"> {
  /** Tells whether the first run is still the slide's own. */
  run: string;
}

/** Remembers the last slide for as long as the page stays on its lesson, or on its part of a course. */
export class Bookmark {
  private readonly mark = stored<Mark | null>("sessionStorage", "bookmark", null);
  private readonly run = computed(() => {
    const source = this.session.main.source.value;
    return source?.kind === "model" ? source.parsed.yaml : source?.kind === "recording" ? source.id : undefined;
  });

  constructor(private readonly session: Session) {
    effect(() => {
      const { course, lesson, part, slide, title, caption, alone } = session.place.value;
      const run = this.run.value;
      if (run === undefined) return;
      // A free slide with no title is no part of a course, but a picture shown between its slides.
      if (slide !== undefined && !alone && (slide !== "free" || title !== undefined)) {
        this.mark.value = { course, lesson, part, slide, title, caption, run };
        return;
      }
      const mark = this.mark.peek();
      const stays = lesson !== undefined || run === mark?.run || (part !== undefined && part === mark?.part);
      if (course !== mark?.course || lesson !== mark?.lesson || !stays) this.mark.value = null;
    });
  }

  /** Where Present goes on. A run that has been changed since is shown as it stands, without the slide's caption. */
  resume(): Place | undefined {
    const mark = this.mark.value;
    if (!mark) return undefined;
    const { part, slide, title, caption, run } = mark;
    return run === this.run.value ? { part, slide, title, caption } : { part, slide: "free", title };
  }

  /** The slide from which the clicker moves. */
  get slide(): Slide | undefined {
    return this.mark.value?.slide ?? this.session.place.value.slide;
  }
}
