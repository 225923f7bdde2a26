// The words on lanes, spans and marks.
import { compact, count, duration, percent } from "../format";
import { inLanguage, type Language, type Text } from "../i18n";
import type { Lane, Layout, Meta } from "../wire";
import { fill, look, rules, word, type Word } from "./look";
import { showsLevels, type Instant, type Profile, type Span } from "./profile";

export function threadName(meta: Meta, thread: number): string {
  return meta.threads[thread]?.name ?? "";
}

export function laneName(lane: Lane, { meta }: Layout, language: Language): string {
  if (lane.members)
    return word(language, rules.foldWords[lane.kind] as Word, { name: lane.name, count: count(lane.members.length) });
  if (lane.kind === "gil") return word(language, meta.interpreters.length > 1 ? "gilOf" : "gil", { name: lane.name });
  if (lane.kind === "core" || lane.kind === "load") return word(language, "core", { index: lane.index });
  return lane.kind === "thread" ? lane.name : word(language, lane.kind, { name: lane.name });
}

export function priorityName(lane: Lane, { meta }: Layout, language: Language): string {
  const priority = lane.kind === "thread" ? (meta.threads[lane.index]?.priority ?? 0) : 0;
  return priority === 0 ? "" : word(language, priority > 0 ? "high" : "low");
}

/** The one figure that sums up a lane over the view, in words and bare. */
export function laneFigure(lane: Lane, { means }: Profile, { meta }: Layout, language: Language): [string, string] {
  const mean = (counts: (klass: number) => boolean) =>
    [...means].reduce((sum, [klass, share]) => sum + (klass > 0 && counts(klass) ? share : 0), 0);
  // Sums of doubles miss 1 by a hair, which must not read as ">99%".
  const say = (key: "held" | "holds" | "runs" | "busy", part: number): [string, string] => {
    const share = percent(Math.round(part * 1e9) / 1e9);
    return [word(language, key, { share }), share];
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
      return [word(language, "coresBusy", { count: cores }), cores];
    }
    case "queue": {
      const items = compact(Math.round(all * (lane.members?.length ?? 1) * 10) / 10);
      return [word(language, "queued", { count: items }), items];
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
export function spanTarget(span: Span, meta: Meta): string {
  const state = look.states[span.class]?.name;
  return state === "blocked" || state === "io" || state === "holding-stalled"
    ? (meta.steps?.[span.ref]?.target ?? "")
    : "";
}

/** What to write on a span, from the fullest form to the shortest. */
export function spanLabels(lane: Lane, span: Span, meta: Meta, language: Language): string[] {
  if (span.class === 0) return [];
  const time = duration(span.end - span.start);
  switch (lane.kind) {
    case "thread": {
      const state = look.states[span.class];
      if (!state) return [];
      const target = spanTarget(span, meta);
      const label = target
        ? word(language, "on", { state: inLanguage(state.label, language), name: target })
        : inLanguage(state.label, language);
      return [`${label} · ${time}`, label, inLanguage(state.short, language)];
    }
    case "gil":
    case "lock":
      return [threadName(meta, span.ref)];
    case "core": {
      const name = threadName(meta, span.ref);
      const use = look.uses[span.class];
      return use && use.name !== "python" ? [`${name} · ${inLanguage(use.label, language)}`, name] : [name];
    }
    case "queue":
      return span.ref > 0 ? [count(span.ref)] : [];
    case "load":
      return [];
  }
}

/** What a class stands for where its spans are blended. A tone may stand for several threads. */
export function className(lane: Lane, klass: number, layout: Layout, language: Language): string {
  if (lane.kind === "thread" || lane.kind === "core")
    return inLanguage((lane.kind === "core" ? look.uses : look.states)[klass]?.label, language);
  if (showsLevels(lane)) return word(language, lane.kind === "load" ? "load" : "items");
  const ours = (interpreter: number) => lane.kind === "lock" || !!lane.members || interpreter === lane.index;
  const [first, ...others] = layout.meta.threads.filter(
    (thread, i) => layout.tones[i] === klass && ours(thread.interpreter),
  );
  return others.length > 0
    ? word(language, "others", { name: first?.name ?? "", count: others.length })
    : (first?.name ?? "");
}

function markObject({ class: klass, ref = -1 }: Instant, meta: Meta): string {
  const names = look.marks[klass]?.names;
  if (names === "instructions") return [meta.instructions?.[ref]?.op, meta.instructions?.[ref]?.arg].join(" ").trim();
  const { threads, locks, queues, series, counters, objects } = meta;
  const lists: Record<string, { name: string }[] | undefined> = { threads, locks, queues, series, counters, objects };
  return lists[names ?? ""]?.[ref]?.name ?? "";
}

/** Fills one of a mark's texts. It is empty if the text needs details that a dense tile does not have. */
export function markText(text: Text | undefined, instant: Instant, meta: Meta, language: Language): string {
  const { ref, value } = instant;
  if (!text) return "";
  if (ref === undefined || value === undefined) return text.en?.includes("{") ? "" : inLanguage(text, language);
  return fill(inLanguage(text, language), {
    name: markObject(instant, meta),
    ref,
    value: count(value),
    time: duration(value),
  });
}
