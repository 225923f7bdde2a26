import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { explainTerm } from "./explain-term";

/** A word that says what it means, on hover, focus or tap. */
export function Term({ means, children }: { means: string; children: ComponentChildren }) {
  const term = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => (term.current ? explainTerm(term.current, means) : undefined), [means]);
  return <span ref={term}>{children}</span>;
}
