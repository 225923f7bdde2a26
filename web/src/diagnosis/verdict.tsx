import type { ComponentChildren } from "preact";
import { tied } from "../format";
import { localized, t } from "../i18n";
import type { Frame, Verdict } from "../wire";
import { SlowestJobs } from "./jobs";
import { SiteName, type ViewProps } from "./parts";

function toneOf({ cause, gil }: Verdict): string {
  // Finding no cause is not an all-clear, so it is not green.
  if (cause === "nothing-wrong" || cause === "cannot-tell") return "unsure";
  return gil === "yes" ? "bad" : "warn";
}

interface Props extends ViewProps {
  source?: (frame: Frame) => ComponentChildren;
  fixes?: ComponentChildren;
}

/** The plain answer, the line, the evidence, the slowest jobs, and what to try. */
export function VerdictView({ diagnosis: { verdict, handlers }, go, children, source, fixes }: Props) {
  const { site } = verdict;
  return (
    <div class="diagnosis-verdict" data-cause={verdict.cause} data-tone={toneOf(verdict)}>
      <div class="diagnosis-answer">
        <div class="row">
          <span class="eyebrow">{t.diagnosis.verdict}</span>
          {children}
        </div>
        <h2>{localized(verdict.title)}</h2>
        <p>{tied(localized(verdict.text))}</p>
        {site && (
          <div class="diagnosis-line" role="group" aria-label={t.diagnosis.line}>
            <SiteName site={site} />
            {source?.(site.caller ?? site.frame)}
          </div>
        )}
        {verdict.also.map(({ cause, title, text }) => (
          <p key={cause} class="muted">
            <b>{t.diagnosis.also(localized(title))}</b> {tied(localized(text))}
          </p>
        ))}
      </div>
      <ul class="diagnosis-evidence" aria-label={t.diagnosis.evidence}>
        {verdict.evidence.map((line) => (
          <li key={line.en}>{tied(localized(line))}</li>
        ))}
        {verdict.unchecked.map((line) => (
          <li key={line.en}>
            <b>{t.diagnosis.unchecked}</b> {tied(localized(line))}
          </li>
        ))}
      </ul>
      <div class="diagnosis-next">
        <SlowestJobs handlers={handlers} go={go} />
        {verdict.cause !== "nothing-wrong" && fixes}
      </div>
    </div>
  );
}
