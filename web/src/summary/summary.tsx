import "./summary.css";
import { tied, times } from "../format";
import { localized, t } from "../i18n";
import { ChosenLetter, Origin } from "../tracks/origin";
import { RangeBadge } from "../tracks/range-badge";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { findingLabel } from "../timeline";
import { revealLanes } from "../ui/reveal";
import type { Finding } from "../wire";
import { jobTrouble, outcomes, rates, runFigures } from "./figures";

const outcomesShown = 2;

/** The figures and findings of the whole run, or of the selected range. */
export function RunSummary() {
  const session = useSession();
  const track = session.track.value;
  if (track.problem.value) return null;
  const part = session.rangeSummary.answer.value?.body;
  // A recording's verdict speaks for it.
  const summary = session.recorded.value ? undefined : (part ?? track.result.value);
  const trouble = summary?.findings.length === 0 && jobTrouble(summary);
  const unchecked = summary?.unchecked.map((kind) => findingLabel(kind)) ?? [];
  const busy = track.progress.value !== undefined || session.rangeSummary.busy.value;
  return (
    <section class="card summary" aria-labelledby="summary-title" aria-busy={busy}>
      <div class="card-head">
        <h2 id="summary-title">
          <ChosenLetter /> {part ? t.summary.selected : t.summary.title} <SelectedRange />
        </h2>
        <Origin track={track} />
      </div>
      <Figures track={track} />
      {part && part.findings.length > 0 && <p class="small muted">{t.summary.occurHere}</p>}
      <ul class="findings" aria-label={t.summary.findings} aria-live="polite">
        {(part?.findings ?? track.findings.value).map((finding) => (
          <FindingItem key={finding.id} finding={finding} />
        ))}
        {summary?.findings.length === 0 && (
          <li class="finding">
            <span class="badge">{t.summary.none}</span>
            <span class="muted">{part ? t.summary.noneHere : t.summary.noneMeans}</span>
          </li>
        )}
      </ul>
      {trouble && <p class="notice warn">{trouble}</p>}
      {unchecked.length > 0 && <p class="small muted">{t.summary.unchecked(unchecked)}</p>}
    </section>
  );
}

/** Names the range that the summary is of, if there is one. */
export function SelectedRange() {
  const part = useSession().rangeSummary.answer.value;
  return part ? <RangeBadge start={part.start} end={part.start + part.body.wall_s * 1e9} /> : null;
}

function Figures({ track }: { track: Track }) {
  const session = useSession();
  const summary = session.summary.value;
  if (!summary) return track.progress.value === undefined ? null : <p class="muted">{t.summary.pending}</p>;
  const speed = session.rangeSummary.answer.value ? undefined : track.baseline.value?.speed;
  const own = outcomes(summary);
  const figures = [
    ...runFigures(summary).toSpliced(
      1,
      0,
      ...(speed ? [{ key: "speed", label: t.summary.speed, value: speed, text: times(speed) }] : []),
    ),
    ...(own.length > 0 ? own : rates(summary)).slice(0, outcomesShown),
  ];
  return (
    <dl class="figures">
      {figures.map(({ key, label, text }) => (
        <div key={key}>
          <dt class="label">{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function FindingItem({ finding }: { finding: Finding }) {
  const session = useSession();
  const zoom = () => {
    session.focus(finding.focus);
    revealLanes();
  };
  return (
    <li>
      <button type="button" class="finding" title={t.summary.zoom} onClick={zoom}>
        <span class="badge bad">{findingLabel(finding.kind)}</span>
        <span>{tied(localized(finding.texts))}</span>
      </button>
    </li>
  );
}
