// The words on lanes, spans and marks.
import { compact, count, duration, functionName, percent, shortName } from "../format";
import type { Frame, Lane, Layout, Meta } from "../wire";
import { look, phrase, rules, word, type Word } from "./look";
import { showsLevels, type Instant, type Profile, type Span } from "./profile";
import type { BoxedLane } from "./show";

export function threadName(meta: Meta, thread: number): string {
  return meta.threads[thread]?.name ?? "";
}

export function laneName(lane: Lane, { meta }: Layout): string {
  if (lane.members) return word(rules.foldWords[lane.kind] as Word, count(lane.members.length), lane.name);
  if (lane.kind === "gil") return word(meta.interpreters.length > 1 ? "gilOf" : "gil", lane.name);
  if (lane.kind === "core" || lane.kind === "load") return word("core", lane.index);
  return lane.kind === "thread" || lane.name.toLowerCase().includes(lane.kind) ? lane.name : word(lane.kind, lane.name);
}

/** The tone of a lane's thread, or of the one that has a core during a span. It is 0 for no one thread. */
export function toneOf(lane: Lane, { tones }: Layout, span?: Span): number {
  if (lane.kind === "core") return tones[span?.ref ?? -1] ?? 0;
  // A group's first few threads may have had tones of their own before it was large enough to fold.
  return lane.kind === "thread" && lane.id !== "threads" ? (tones[(lane.members?.at(-1) ?? lane).index] ?? 0) : 0;
}

const gilWords = { process: "processGil", interpreter: "interpreterGil" } as const;

/** Names the box of a process or an interpreter: by itself, or together with its GIL. */
function boxName(box: number, { origin, interpreters }: Meta, withGIL = false): string {
  const { name = "", process } = interpreters[box] ?? {};
  if (name === "main") return word(withGIL ? "mainGil" : origin === "simulated" ? "mainProcess" : "firstProcess");
  if (origin !== "simulated") return name;
  const kind = interpreters.findIndex((other) => other.process === process) < box ? "interpreter" : "process";
  return word(withGIL ? gilWords[kind] : kind, box + (interpreters[0]?.name === "main" ? 0 : 1));
}

/** What stands above a box that has no lane for its GIL. */
export function boxHeading(box: number, meta: Meta): string {
  const owns = meta.origin === "simulated" && meta.interpreters[box]?.protocol !== "none";
  return owns ? word("ownGil", boxName(box, meta)) : boxName(box, meta);
}

/** A lane's name in the gutter, where its process has been named already. */
export function bareLaneName(lane: BoxedLane, layout: Layout): string {
  const { meta } = layout;
  if (lane.box === undefined && lane.kind === "gil" && !lane.members && lane.name === "main") return word("gil");
  if (lane.box === undefined) return laneName(lane, layout);
  if (lane.kind === "gil") return meta.origin === "simulated" ? boxName(lane.box, meta, true) : word("gil");
  return laneName({ ...lane, name: lane.name.replace(` [${meta.interpreters[lane.box]?.name}]`, "") }, layout);
}

/** How many a fold of threads has. If each is in a process of its own, they are counted as processes. */
export function crowdSize(members: Lane[], { threads, interpreters }: Meta): string {
  const processes = new Set(members.map(({ index }) => interpreters[threads[index]?.interpreter ?? 0]?.process));
  return word(processes.size === members.length ? "processes" : "threads", count(members.length));
}

/** A holder's name on a span, from the fullest form to the shortest. */
function holderNames(meta: Meta, thread: number): string[] {
  const name = threadName(meta, thread);
  return [name, shortName(name.replace(/ \[pid .*\]$/, ""))];
}

export function priorityName(lane: Lane, { meta }: Layout): string {
  const priority = lane.kind === "thread" ? (meta.threads[lane.index]?.priority ?? 0) : 0;
  return priority === 0 ? "" : word(priority > 0 ? "high" : "low");
}

/** The one figure that sums up a lane over the view, in words and bare. */
export function laneFigure(lane: Lane, { means }: Profile, { meta }: Layout): [string, string] {
  const mean = (counts: (klass: number) => boolean) =>
    [...means].reduce((sum, [klass, share]) => sum + (klass > 0 && counts(klass) ? share : 0), 0);
  // Sums of doubles miss 1 by a hair, which must not read as ">99%".
  const say = (key: "held" | "holds" | "runs" | "busy", part: number): [string, string] => {
    const share = percent(Math.round(part * 1e9) / 1e9);
    return [word(key, share), share];
  };
  const all = mean(() => true);
  switch (lane.kind) {
    case "gil":
    case "lock":
      return say("held", all);
    case "core":
    case "load": {
      const busy = lane.kind === "load" ? all / 1000 : all;
      if (!lane.members) return say("busy", busy);
      const cores = compact(Math.round(busy * lane.members.length * 100) / 100);
      return [word("coresBusy", cores), cores];
    }
    case "queue": {
      const items = compact(Math.round(all * (lane.members?.length ?? 1) * 10) / 10);
      return [word("queued", items), items];
    }
    case "thread": {
      const members = lane.members ?? [lane];
      const interpreters = new Set(members.map(({ index }) => meta.threads[index]?.interpreter ?? 0));
      if ([...interpreters].some((index) => meta.interpreters[index]?.protocol === "none")) {
        return say(
          "runs",
          mean((klass) => look.states[klass]?.paint === "python"),
        );
      }
      return say("holds", (mean((klass) => !!look.states[klass]?.holds) * members.length) / interpreters.size);
    }
  }
}

/** What a thread's span is about: the lock, queue, socket or thread that its step names. */
function spanTarget(span: Span, meta: Meta): string {
  const state = look.states[span.class]?.name;
  return state === "blocked" || state === "io" || state === "holding-stalled"
    ? (meta.steps?.[span.ref]?.target ?? "")
    : "";
}

/** What a thread's span shows it doing. */
export function stateLabel(span: Span, meta: Meta): string {
  const [label, target] = [phrase(look.states[span.class]?.label), spanTarget(span, meta)];
  return target ? word("on", label, target) : label;
}

/** Where a recorded thread was during a span. Only a thread that ran Python was sampled. */
export function siteText({ site, class: klass }: Span): string {
  if (!site) return "";
  if (site.launching) return word("stateLaunchingExplain");
  const name = ({ function: name, file, line }: Frame) => `${name} (${file}${line > 0 ? `:${line}` : ""})`;
  const state = look.states[klass];
  const sampled = !site.call && state?.name !== "collecting" && (!!state?.holds || state?.paint === "python");
  const names = new Set([site.frame, site.own ?? site.frame].map(name));
  return word(sampled ? "mostlyIn" : "in", [...names].join(" ← "));
}

/** The step or the library's function that a simulated thread waits in, such as "recv()". */
function callOf({ class: klass, ref, site }: Span, meta: Meta): string {
  const [kind = "", state] = [meta.steps?.[ref]?.kind, look.states[klass]];
  const call = site?.call ?? (rules.calls.includes(kind) ? kind : "");
  return call && !state?.holds && state?.paint !== "python" ? `${call}()` : "";
}

/** What to write on a span, from the fullest form to the shortest. */
export function spanLabels(lane: Lane, span: Span, meta: Meta): string[] {
  if (span.class === 0) return [];
  const time = duration(span.end - span.start);
  switch (lane.kind) {
    case "thread": {
      const state = look.states[span.class];
      if (!state) return [];
      const label = stateLabel(span, meta);
      const plain = [...(span.endless ? [] : [`${label} · ${time}`]), label, phrase(state.short)];
      const call = callOf(span, meta);
      if (call) return [...plain.map((text) => `${call} · ${text}`), call];
      if (!span.site || meta.origin === "simulated") return plain;
      const name = functionName((span.site.own ?? span.site.frame).function);
      // The colour tells the state, so a function of the program's own is the last to go. A library's is the first.
      return [`${name} · ${label} · ${time}`, ...(span.site.own ? [`${name} · ${time}`, name] : plain)];
    }
    case "gil":
    case "lock":
      return holderNames(meta, span.ref);
    case "core": {
      const name = threadName(meta, span.ref);
      const use = look.uses[span.class];
      return use && use.name !== "python" ? [`${name} · ${phrase(use.label)}`, name] : [name];
    }
    case "queue":
      return span.ref > 0 ? [count(span.ref)] : [];
    case "load":
      return [];
  }
}

/** What a class stands for where its spans are blended. A tone may stand for several threads. */
export function className(lane: Lane, klass: number, layout: Layout): string {
  if (lane.kind === "thread" || lane.kind === "core")
    return phrase((lane.kind === "core" ? look.uses : look.states)[klass]?.label);
  if (showsLevels(lane)) return word(lane.kind === "load" ? "load" : "items");
  const ours = (interpreter: number) => lane.kind === "lock" || !!lane.members || interpreter === lane.index;
  const [first, ...others] = layout.meta.threads.filter(
    (thread, i) => layout.tones[i] === klass && ours(thread.interpreter),
  );
  return others.length > 0 ? word("others", others.length, first?.name ?? "") : (first?.name ?? "");
}

function markObject({ class: klass, ref = -1, name }: Instant, meta: Meta): string {
  if (name) return name;
  const names = look.marks[klass]?.names;
  if (names === "instructions") return [meta.instructions?.[ref]?.op, meta.instructions?.[ref]?.arg].join(" ").trim();
  const { threads, locks, queues, series, counters, objects } = meta;
  const lists: Record<string, { name: string }[] | undefined> = { threads, locks, queues, series, counters, objects };
  return lists[names ?? ""]?.[ref]?.name ?? "";
}

const sigint = 2;

/** Fills one of a mark's texts. It is empty if the text needs details that a dense tile does not have. */
export function markText(key: string | undefined, instant: Instant, meta: Meta): string {
  const { ref, value } = instant;
  if (key === "markSignalCaption" && ref === sigint) return word("interrupt");
  if (ref === undefined || value === undefined) return phrase(key).includes("{") ? "" : phrase(key);
  return phrase(key, markObject(instant, meta), count(value), duration(value), ref);
}
