import { useMemo, useRef } from "preact/hooks";
import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import type { Part } from "../state/course";
import { lessonOf } from "../state/own-lesson";
import { resolve } from "../state/resolve";
import { useSession } from "../state/session";
import type { Problem } from "../wire";
import { Deck, linked, stopsOf, type Stop } from "./deck";

function deckOf(api: Api, parts: Part[], alone: true | undefined): Deck {
  const stops = async (part: Part): Promise<Stop[]> => {
    if (!("link" in part)) return stopsOf(await lessonOf(api, part.lesson, parts), part, alone);
    await checkLink(api, part.link);
    return [{ slide: "free", alone }];
  };
  return new Deck(parts, (part) =>
    stops(part).catch((error: unknown): Stop[] | Problem => {
      if (error instanceof Refusal && error.problem.code !== "busy") return error.problem;
      // If the server is only out of reach, the part's first slide opens once it is back.
      return "link" in part ? [{ slide: "free", alone }] : stopsOf({ beats: [] }, part, alone);
    }),
  );
}

/** Rejects if the link cannot be opened. */
async function checkLink(api: Api, link: string): Promise<void> {
  const address = linked(link);
  if (!address.subjects && address.lesson === undefined) throw new Refusal(emptyLink);
  const { runs } = await resolve(api, api.about, address);
  for (const run of runs) {
    if ("recording" in run) await api.request(`api/runs/${encodeURIComponent(run.recording)}`);
  }
}

const emptyLink = ownProblem((say) => say.emptyLink);

/** The course in the address, or else all the lessons: as a lecturer presents them, or as a student reads them alone. */
export function useDeck(alone?: true): Deck {
  const { api, course, lessons } = useSession();
  const { parts } = course.value;
  return useMemo(
    () => deckOf(api, parts ?? lessons.value.map(({ id }) => ({ lesson: id })), alone),
    [parts, lessons.value, alone],
  );
}

/** Goes to the next slide or the one before. Each press starts from where the last one ended, even while a lesson loads. */
export function useMove(deck: Deck, alone?: true): (direction: 1 | -1) => void {
  const session = useSession();
  const moves = useRef(Promise.resolve());
  return (direction) => {
    moves.current = moves.current.then(async () => {
      const { place, bookmark } = session;
      // Only a free slide can stand between two of the course's.
      const between = !alone && place.value.slide === "free";
      const slide = between ? bookmark.slide : (place.value.slide ?? "sandbox");
      const address = await deck.neighbour({ ...place.value, slide }, direction);
      // The lecturer may have left Present meanwhile.
      if (address && (alone ?? place.value.slide)) await session.go(address);
    });
  };
}
