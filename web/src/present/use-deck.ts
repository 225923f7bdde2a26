import { useMemo } from "preact/hooks";
import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import { language } from "../i18n";
import type { Slide } from "../state/address";
import { resolve } from "../state/resolve";
import { useSession, type Session } from "../state/session";
import type { Problem } from "../wire";
import { unpackCourse, type Part } from "../state/course";
import { Deck, lessonSlides, linked } from "./deck";

function deckOf({ api }: Session, parts: Part[]): Deck {
  return new Deck(parts, (part) =>
    slidesOf(api, part).catch((error: unknown): Slide[] | Problem => {
      if (error instanceof Refusal && error.problem.code !== "busy") return error.problem;
      // If the server is only out of reach, the part's first slide opens once it is back.
      return "link" in part ? ["free"] : lessonSlides(0);
    }),
  );
}

/** Rejects if the part cannot be opened. */
async function slidesOf(api: Api, part: Part): Promise<Slide[]> {
  if (!("link" in part)) return lessonSlides((await api.lesson(part.lesson)).beats.length);
  const address = linked(part.link);
  if (!address.subjects && address.lesson === undefined) throw new Refusal(emptyLink);
  const { runs } = await resolve(api, api.about, address);
  for (const run of runs) {
    if ("recording" in run) await api.request(`api/runs/${encodeURIComponent(run.recording)}`);
  }
  return ["free"];
}

const emptyLink = ownProblem((say) => say.emptyLink);

/** The course in the address, or else all the lessons. Damage is why the address's course could not be read. */
export function useDeck(): { deck: Deck; damage?: string } {
  const session = useSession();
  const { course } = session.place.value;
  const lessons = session.lessons.value;
  return useMemo(() => {
    const all = deckOf(
      session,
      lessons.map(({ id }) => ({ lesson: id })),
    );
    try {
      return { deck: course === undefined ? all : deckOf(session, unpackCourse(course)) };
    } catch (error) {
      return { deck: all, damage: error instanceof Error ? error.message : String(error) };
    }
  }, [course, lessons, language.value]);
}
