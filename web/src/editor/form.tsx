import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { causeOf } from "../api/reply";
import { t } from "../i18n";
import type { RunDocument } from "../state/document";
import { stepKinds } from "../wire";
import { FormContext, type FormState, type FocusTarget } from "./form-context";
import { kindOf } from "./kinds";
import { listOf, partsOf, pathText, recordOf, textOf, threadNames, type Outline } from "../state/outline";
import { Settings, SharedSettings } from "./settings";
import { Threads } from "./threads";

/** The words that only the server knows. */
export interface Vocabulary {
  versions: readonly string[];
  costs: readonly string[];
}

/** Past this many threads and steps a form is slow, and no easier than the text. */
const partsMax = 400;

function suggestionsOf(outline: Outline, steps: readonly Outline[], { versions, costs }: Vocabulary) {
  const lists: Record<string, readonly string[]> = {
    version: versions,
    cost: costs,
    amount: [
      "10us",
      "1ms",
      "100ms",
      "forever",
      "uniform 1ms 5ms",
      "exponential 5ms",
      "normal 5ms 1ms",
      "lognormal 5ms 50ms",
    ],
    count: ["10", "1000", "1000000", "forever"],
    statement: ["count += 1", "z = (x + y) * 10"],
    thread: threadNames(outline),
    counter: Object.keys(recordOf(outline.counters)),
    queue: [
      ...Object.keys(recordOf(outline.queues)),
      ...listOf(outline.arrivals).map((each) => textOf(recordOf(each).queue)),
    ],
  };
  for (const step of steps) {
    const sort = stepKinds[kindOf(step)].operand;
    if (sort !== "amount" && sort !== "count") lists[sort] = [...(lists[sort] ?? []), textOf(step[kindOf(step)])];
  }
  return Object.entries(lists);
}

function land(form: HTMLElement, { item, button }: FocusTarget): void {
  const element = form.querySelector(`[data-item="${CSS.escape(pathText(item))}"]`);
  const controls = [...(element?.querySelectorAll<HTMLElement>(":is(input, select, button):enabled") ?? [])];
  const own = controls.filter((control) => control.closest("[data-item]") === element);
  (own.find((control) => control.title === button) ?? own[0])?.focus();
}

export function Form({ document, vocabulary }: { document: RunDocument; vocabulary: Vocabulary }) {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const landing = useRef<FocusTarget | undefined>(undefined);
  useLayoutEffect(() => {
    if (element.current && landing.current) land(element.current, landing.current);
    landing.current = undefined;
  });

  const { outline, behind } = document.now.value;
  const problem = document.problem.value;
  const parts = [...partsOf(outline)];
  if (parts.length > partsMax) return <p class="notice">{t.editor.tooLarge}</p>;
  const steps = parts.filter(([, path]) => path.length > 2).map(([step]) => step);
  // Until the text is sound the form is behind it, and an edit here would overwrite it.
  const isBehind = behind === "outline";
  const state: FormState = {
    outline,
    fault: problem && !isBehind ? { path: problem.path ?? "", cause: causeOf(problem), id } : undefined,
    suggestions: (sort) => `${id}-${sort}`,
    edit(change, to) {
      landing.current = to;
      void document.edit(change);
    },
  };
  return (
    <FormContext.Provider value={state}>
      <div
        ref={element}
        class="editor-form"
        role="group"
        aria-label={t.editor.form}
        inert={isBehind}
        data-stale={isBehind && problem !== undefined}
      >
        <Settings />
        {outline.program === undefined && <Threads />}
        <SharedSettings costs={vocabulary.costs} />
        {suggestionsOf(outline, steps, vocabulary).map(([sort, words]) => (
          <datalist key={sort} id={state.suggestions(sort)}>
            {[...new Set(words)].map((word) => (
              <option key={word} value={word} />
            ))}
          </datalist>
        ))}
      </div>
    </FormContext.Provider>
  );
}
