import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { describe, problemOf } from "../api/reply";
import { t } from "../i18n";
import { rangeQuery } from "../state/run-query";
import { useSession } from "../state/session";
import { RangeBadge } from "../tracks/range-badge";
import { revealLanes } from "../ui/reveal";
import type { Advice, Experiment, Problem } from "../wire";
import { Fixes } from "./fixes";
import { Replay } from "./replay";
import "./whatif.css";

/** What to try for a recording or the selected range, and then how well the model can replay it. */
export function WhatIf({ runUrl }: { runUrl: string }) {
  const session = useSession();
  const advice = useSignal<Advice>();
  const problem = useSignal<Problem>();
  const tries = useSignal(0);
  const { selection, dragging } = session.axis;
  // A range is asked about once the hand has let go of it.
  const range = selection.value && !dragging.value ? selection.value : undefined;
  const query = range ? rangeQuery(range) : "";
  const answered = useSignal("");
  const lost = session.main.socket.lost.value;
  useEffect(() => {
    if (lost || dragging.peek()) return;
    let wanted = true;
    session.api.request<Advice>(`${runUrl}/what-if${query}`).then(
      (answer) => wanted && ([advice.value, problem.value, answered.value] = [answer, undefined, query]),
      (error: unknown) => wanted && (problem.value = problemOf(error)),
    );
    return () => (wanted = false);
  }, [runUrl, query, dragging.value, lost, tries.value]);

  /** Puts an experiment under the recording, in place of the last one. */
  const show = async (experiment: Experiment, tab: "whatif" | "build", name?: string) => {
    for (const other of session.others.value) session.remove(other);
    await session.compare(experiment, name);
    session.settle({ tab });
    revealLanes("start");
  };

  const retry = () => {
    problem.value = undefined;
    tries.value++;
  };

  if (problem.value) {
    return (
      <p class="row notice warn">
        {describe(problem.value)}
        {problem.value.code !== "bad-input" && (
          <button type="button" class="button" onClick={retry}>
            {t.diagnosis.retry}
          </button>
        )}
      </p>
    );
  }
  if (!advice.value) {
    return (
      <p class="muted" role="status">
        {t.whatif.working}
      </p>
    );
  }
  return (
    <div class="whatif" aria-busy={query !== answered.value}>
      {range && (
        <div class="row">
          <RangeBadge start={range.start} end={range.end} />
        </div>
      )}
      <Fixes advice={advice.value} onShow={(experiment, name) => void show(experiment, "whatif", name)} />
      <Replay advice={advice.value} onOpen={(experiment) => void show(experiment, "build")} />
    </div>
  );
}
