import { put, type Outline } from "../state/outline";
import { t } from "../i18n";
import type { RunDocument } from "../state/document";
import { useSession } from "../state/session";
import { Select } from "../ui/select";
import { counting } from "../ui/stepper";
import { Term } from "../ui/term";
import type { Thread } from "../wire";
import { ChoiceSetting, settingsOf, StepSetting } from "./setting";
import { stepsFor, workOf, works, type Work } from "./work";

const priorities = ["low", "normal", "high"] as const;

/** Each thread's kind of work, count and priority. */
export function Threads({ document }: { document: RunDocument }) {
  return (
    <div class="controls-threads">
      <p class="controls-terms small muted">
        {(["work", "count", "priority"] as const).map((key) => (
          <Term key={key} means={t.terms[key]}>
            {t.controls[key]}
          </Term>
        ))}
      </p>
      {settingsOf(document).threads.map((thread, index) => (
        <div key={index} class="controls-thread" role="group" aria-label={thread.name}>
          <b>{thread.name}</b>
          <WorkSelect document={document} thread={thread} index={index} />
          <StepSetting
            label={t.controls.count}
            path={["threads", index, "count"]}
            value={"count" in thread ? thread.count : 1}
            steps={counting}
          />
          <ChoiceSetting
            label={t.controls.priority}
            path={["threads", index, "priority"]}
            options={priorities.map((value) => ({ value, label: t.controls[value] }))}
            value={thread.priority}
          />
        </div>
      ))}
    </div>
  );
}

/** Going back to a kind of work brings back the steps that the thread had for it. */
function WorkSelect({ document, thread, index }: { document: RunDocument; thread: Thread; index: number }) {
  const session = useSession();
  const keyOf = (kind: Work | "own") => `${kind} ${thread.name}`;
  const current = workOf(thread.steps) ?? "own";
  const hasOwn = current === "own" || document.setAside[keyOf("own")];
  const choose = (kind: Work | "own") => {
    const steps = document.setAside[keyOf(kind)] ?? (kind === "own" ? [] : stepsFor(kind, settingsOf(document)));
    document.setAside = { ...document.setAside, [keyOf(current)]: thread.steps };
    void session.adjust((outline) => put(outline, ["threads", index, "steps"], steps as Outline[]));
  };
  return (
    <Select
      label={t.controls.work}
      options={(hasOwn ? (["own", ...works] as const) : works).map((value) => ({ value, label: t.controls[value] }))}
      value={current}
      onChange={choose}
    />
  );
}
