import { parseAddress, type Address, type Place, type Slide } from "../state/address";
import type { Lesson, Problem } from "../wire";
import { captionOf, type Part } from "../state/course";

/** A part that cannot be opened, and why. */
export interface Fault {
  part: number;
  problem: Problem;
}

/** A slide, and what a course adds to its address. */
export interface Stop extends Pick<Place, "alone" | "caption" | "variables"> {
  slide: Slide;
}

/** The slides of a course in order, for a lecturer or for a student alone. */
export class Deck {
  /** A part for which inspect gives a problem in place of its slides is skipped, and cannot hold up a class. */
  constructor(
    readonly parts: Part[],
    private readonly inspect: (part: Part) => Promise<Stop[] | Problem>,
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
    const at = slides.findIndex(({ slide }) => slide === place.slide);
    const slide = at < 0 ? slides[0] : slides[at + direction];
    return own && slide ? addressOf(own, part, slide) : this.enter(part + direction, direction);
  }

  /** The address of a part's first slide or, going backwards, its last. */
  async enter(part: number, direction: 1 | -1): Promise<Address | undefined> {
    const own = this.parts[part];
    const slide = (await this.slidesOf(own)).at(direction > 0 ? 0 : -1);
    return own && (slide ? addressOf(own, part, slide) : this.enter(part + direction, direction));
  }

  /** The parts that were passed over to reach a slide and, on the last one, those that are left after it. */
  async faultsAt(place: Place): Promise<Fault[]> {
    const part = this.partAt(place);
    const slides = await this.slidesOf(this.parts[part]);
    const before = place.slide === slides[0]?.slide ? await this.faultsFrom(part - 1, -1) : [];
    const after = place.slide === slides.at(-1)?.slide ? await this.faultsFrom(part + 1, 1) : [];
    const last = part + after.length === this.parts.length - 1;
    return [...before.toReversed(), ...(last ? after : [])];
  }

  private async faultsFrom(part: number, direction: 1 | -1): Promise<Fault[]> {
    const own = this.parts[part];
    const found = own ? await this.inspect(own) : [];
    if (Array.isArray(found)) return [];
    return [{ part, problem: found }, ...(await this.faultsFrom(part + direction, direction))];
  }

  private async slidesOf(part: Part | undefined): Promise<Stop[]> {
    const found = part ? await this.inspect(part) : [];
    return Array.isArray(found) ? found : [];
  }
}

type Outline = Pick<Lesson, "challenges"> & {
  beats: Pick<Lesson["beats"][number], "id" | "number">[];
  explanation?: Lesson["explanation"];
};

/** A lecturer reveals the answer, and then explains. A student is told at once, and goes on to read and to try. */
export function stopsOf({ beats, explanation, challenges }: Outline, part: Part | undefined, alone?: boolean): Stop[] {
  const pictures = beats.map((beat, index) => ({
    slide: beat.id,
    caption: (part && "captions" in part && captionOf(part, beat)) || undefined,
    variables: part && "own" in part ? part.own.slides[index]?.variables : undefined,
  }));
  if (!alone) return [{ slide: "question" }, { slide: "answer" }, ...pictures];
  const after = [explanation?.en ? "explanation" : [], "sandbox", challenges?.length ? "challenges" : []].flat();
  return [{ slide: "question" }, ...pictures, ...after.map((slide) => ({ slide }))].map((stop) => ({ ...stop, alone }));
}

function addressOf(own: Part, index: number, stop: Stop): Address {
  const part = index < 0 ? undefined : index;
  if (!("link" in own)) return { lesson: own.lesson, part, ...stop };
  return { ...linked(own.link), title: own.title, caption: own.caption || undefined, part, ...stop };
}

/** What a part's link shows. One that was written by hand may name only a lesson's variant. */
export function linked(link: string): Address {
  const address = parseAddress(link);
  const { subjects, lesson, variant } = address;
  return subjects ? picture(address) : { ...picture(address), lesson, variant };
}

/** Keeps of an address only what is on the timeline and the view of it. */
export function picture(address: Address): Address {
  const { format, model, subjects, view, playhead, selection, speed, play, opened, line, instructions, variables } =
    address;
  return { format, model, subjects, view, playhead, selection, speed, play, opened, line, instructions, variables };
}
