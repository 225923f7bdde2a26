import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { describe, problemOf } from "../api/reply";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { revealLanes } from "../ui/reveal";
import type { Advice, Experiment, Problem } from "../wire";
import { Fixes } from "./fixes";
import { Replay } from "./replay";
import "./whatif.css";

/** How well a recording can be replayed, and then what each fix would do to it. */
export function WhatIf({ runUrl }: { runUrl: string }) {
  const session = useSession();
  const thread = useSignal("");
  const advice = useSignal<Advice>();
  const problem = useSignal<Problem>();
  const tries = useSignal(0);
  const asked = thread.value;
  const lost = session.main.socket.lost.value;
  useEffect(() => {
    if (lost) return;
    let wanted = true;
    session.api.request<Advice>(`${runUrl}/what-if?for=${encodeURIComponent(asked)}`).then(
      (answer) => wanted && ([advice.value, problem.value] = [answer, undefined]),
      (error: unknown) => wanted && (problem.value = problemOf(error)),
    );
    return () => (wanted = false);
  }, [runUrl, asked, lost, tries.value]);

  /** Puts an experiment under the recording, in place of the last one. */
  const show = async (experiment: Experiment, tab: "whatif" | "build") => {
    for (const other of session.others.value) session.remove(other);
    await session.compare(experiment);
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
    <div class="whatif" aria-busy={asked !== "" && asked !== advice.value.for}>
      <Replay advice={advice.value} onOpen={(experiment) => void show(experiment, "build")} />
      <Fixes
        advice={advice.value}
        thread={asked || advice.value.for}
        onThread={(name) => (thread.value = name)}
        onShow={(experiment) => void show(experiment, "whatif")}
      />
    </div>
  );
}
