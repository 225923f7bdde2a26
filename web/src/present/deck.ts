import { parseAddress, type Address, type Place, type Slide } from "../state/address";
import type { Part } from "./course";

/** The slides of a course in order: for each lesson its question, the answer, and then its beats. */
export class Deck {
  /** A lesson for which beatsOf gives nothing is passed over, so that it cannot hold up a class. */
  constructor(
    readonly parts: Part[],
    private readonly beatsOf: (lesson: string) => Promise<number | undefined>,
  ) {}

  /** The part that a place lies in, or -1. */
  partAt({ part, lesson, title }: Place): number {
    const holds = (candidate: Part | undefined) =>
      candidate && ("link" in candidate ? candidate.title === title : candidate.lesson === lesson);
    return part !== undefined && holds(this.parts[part]) ? part : this.parts.findIndex(holds);
  }

  /** The address of the slide after or before a place, if there is one. */
  async neighbour(place: Place, direction: 1 | -1): Promise<Address | undefined> {
    const part = this.partAt(place);
    // A lesson that the course leaves out can still be presented, and the course follows it.
    const own = this.parts[part] ?? (place.lesson === undefined ? undefined : { lesson: place.lesson });
    const slides = await this.slidesOf(own);
    const at = place.slide === undefined ? -1 : slides.indexOf(place.slide);
    const slide = at < 0 ? slides[0] : slides[at + direction];
    return own && slide ? addressOf(own, part, slide) : this.enter(part + direction, direction);
  }

  /** The address of a part's first slide or, going backwards, its last. */
  async enter(part: number, direction: 1 | -1): Promise<Address | undefined> {
    const own = this.parts[part];
    const slide = (await this.slidesOf(own)).at(direction > 0 ? 0 : -1);
    return own && (slide ? addressOf(own, part, slide) : this.enter(part + direction, direction));
  }

  private async slidesOf(part: Part | undefined): Promise<Slide[]> {
    if (!part) return [];
    if ("link" in part) return ["free"];
    const beats = await this.beatsOf(part.lesson);
    return beats === undefined ? [] : lessonSlides(beats);
  }
}

export function lessonSlides(beats: number): Slide[] {
  return ["question", "answer", ...Array.from({ length: beats }, (_, index) => index + 1)];
}

function addressOf(own: Part, index: number, slide: Slide): Address {
  const part = index < 0 ? undefined : index;
  if ("link" in own)
    return { ...picture(parseAddress(own.link)), title: own.title, caption: own.caption || undefined, part, slide };
  const caption = typeof slide === "number" ? own.captions?.[slide - 1] : undefined;
  return { lesson: own.lesson, caption: caption || undefined, part, slide };
}

/** Keeps of an address only what is on the timeline and the view of it. */
export function picture(address: Address): Address {
  const { format, model, subjects, view, playhead, selection, speed, play, opened } = address;
  return { format, model, subjects, view, playhead, selection, speed, play, opened };
}
