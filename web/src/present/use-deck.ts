import { useMemo } from "preact/hooks";
import { Refusal } from "../api/reply";
import { language } from "../i18n";
import { useSession, type Session } from "../state/session";
import { unpackCourse, type Part } from "./course";
import { Deck } from "./deck";

function deckOf(session: Session, parts: Part[]): Deck {
  return new Deck(parts, (id) =>
    session.api.lesson(id).then(
      ({ beats }) => beats.length,
      // If the server is only out of reach, the lesson's question opens once it is back.
      (error: unknown) => (error instanceof Refusal ? undefined : 0),
    ),
  );
}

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
