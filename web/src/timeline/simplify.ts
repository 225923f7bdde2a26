// What a picture leaves out of its rows, or adds to them, before it is painted.
import { look } from "./look";
import { isHold } from "./paint-lane";
import type { Picture, Shown } from "./picture";
import type { Span } from "./profile";
import { showsMark } from "./show";

const stateNamed = (name: string) => look.states.findIndex((state) => state.name === name);
const [holding, waiting, launching] = [stateNamed("holding"), stateNamed("waiting-gil"), stateNamed("launching")];

/** Keeps the marks that are to be shown. A plotted variable says which of its reads and writes those are. */
function chooseMarks({ lane, slim, profile }: Shown, { show, variables }: Picture): void {
  const { marks, cells } = profile;
  for (const klass of marks.keys()) if (slim || !showsMark(show, look.marks[klass]?.name)) marks.delete(klass);
  if (lane.kind !== "thread" || lane.members || slim) return;
  for (const name of ["load", "store"]) {
    const klass = look.marks.findIndex((mark) => mark.name === name);
    const instants = variables.flatMap(({ path, series }) => {
      const stale = new Set(series?.stale?.flatMap(({ read, write }) => [read.t_ns, write.t_ns]));
      return (series?.touches ?? [])
        .filter(({ thread, write }) => thread === lane.index && !!write === (name === "store"))
        .filter(({ t_ns }) => stale.has(t_ns) || show?.marks?.includes(name))
        .map(({ t_ns, value }) => ({ at: t_ns, class: klass, ref: -1, value, name: path }));
    });
    instants.sort((a, b) => a.at - b.at);
    const counts = new Float64Array(cells.count);
    if (instants.length > 0) marks.set(klass, { instants, total: instants.length, counts });
  }
}

/** A run that is stuck stays as it ended, so its last spans go on to the edge of the view. */
function prolong({ profile: { spans } }: Shown, { layout, time }: Picture): void {
  const [last, { end }] = [spans.at(-1), time.range];
  if (last && last.end >= layout.end_ns && end > layout.end_ns) spans.splice(-1, 1, { ...last, end, endless: true });
}

/** Starting a thread is C code, but to a learner it is only a start. */
function nameLaunches({ profile }: Shown): void {
  profile.spans = profile.spans.map((span) =>
    span.site?.launching
      ? { ...span, site: undefined, class: look.states[span.class]?.holds ? holding : launching }
      : span,
  );
}

/** Joins holds that are less than a pixel apart, if what parts them is the turn of a hidden thread or only a new step. */
function joinHolds({ lane, profile }: Shown, turns: readonly Span[], hidden: readonly Span[], pixel: number): void {
  const joined: Span[] = [];
  let hold = -1;
  for (const span of profile.spans) {
    const before = joined[hold];
    const brief = span.end - span.start < pixel;
    const like = before?.class === span.class && (lane.kind === "thread" || before.ref === span.ref);
    const between = ({ start, end }: Span) => !!before && start >= before.end && end <= span.start;
    const stepped = lane.kind === "thread" && before?.ref !== span.ref && before?.end === span.start;
    if (like && span.start - before.end < pixel && (stepped || (hidden.some(between) && !turns.some(between)))) {
      joined.splice(hold, Infinity, { ...before, end: span.end });
    } else {
      if (isHold(lane, span) && !(brief && before && !like)) hold = joined.length;
      joined.push(span);
    }
  }
  profile.spans = joined;
}

/** On a slide, leaves out what nobody could explain: the brief turns of threads that it hides, and the seams that they make. */
function tidy({ rows, geometry, time }: Picture): void {
  const pixel = 2 / time.pixelsPerNs;
  const threads = geometry.rows
    .filter(({ lane }) => lane.kind === "thread")
    .flatMap(({ lane }) => lane.members ?? lane);
  const drawn = new Set(threads.map(({ index }) => index));
  const sparse = rows.filter(({ profile }) => !profile.dense);
  for (const row of rows) nameLaunches(row);
  const turns = sparse.flatMap(({ lane, profile }) =>
    lane.kind === "thread" ? profile.spans.filter((span) => isHold(lane, span) && span.end - span.start < pixel) : [],
  );
  for (const row of sparse) {
    const { lane, profile } = row;
    const ofOthers = lane.kind === "gil" || lane.kind === "core";
    const isHidden = ({ class: klass, ref, start, end }: Span) =>
      end - start < 3 * pixel &&
      (ofOthers ? klass > 0 && !drawn.has(ref) : lane.kind === "thread" && klass === waiting);
    if (drawn.size === 0) continue;
    const hidden = profile.spans.filter(isHidden);
    if (ofOthers) profile.spans = profile.spans.filter((span) => !isHidden(span));
    const own = new Set(profile.spans);
    joinHolds(
      row,
      turns.filter((turn) => !own.has(turn)),
      hidden,
      pixel,
    );
  }
}

export function simplify(picture: Picture): Picture {
  for (const row of picture.rows) {
    chooseMarks(row, picture);
    if (picture.layout.ending === "stalled") prolong(row, picture);
  }
  if (picture.show) tidy(picture);
  return picture;
}
