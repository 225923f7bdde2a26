import "./stand-in-form.css";
import { useSignal } from "@preact/signals";
import { causeOf, problemOf } from "../api/reply";
import { t } from "../i18n";
import { put, type Outline } from "../state/outline";
import { useSession } from "../state/session";
import { Field } from "../ui/field";
import { Segmented } from "../ui/segmented";
import type { AssumedStep } from "../wire";
import { assumptionOf, stepsOf, type Assumption } from "./assumption";

interface Props {
  name: string;
  steps: readonly AssumedStep[];
  onDone?: () => void;
}

/** Asks what a call does that the model cannot run, and puts the answer in the experiment. */
export function StandInForm({ name, steps, onDone }: Props) {
  const session = useSession();
  const answers = useSignal(assumptionOf(steps));
  const fault = useSignal<string>();
  const answer = (change: Partial<Assumption>) => (answers.value = { ...answers.value, ...change });
  const submit = async (event: Event) => {
    event.preventDefault();
    const own = stepsOf(answers.value, steps);
    const experiment = session.track.value.experiment.value;
    try {
      // A wrong time is corrected here, and never reaches the document.
      if (experiment) await session.api.parse({ ...experiment, calls: { ...experiment.calls, [name]: own } });
    } catch (error) {
      fault.value = causeOf(problemOf(error));
      return;
    }
    onDone?.();
    await session.adjust((outline) => put(outline, ["calls", name], own as Outline[]));
  };
  const { work, gil, time } = answers.value;
  return (
    <form class="stand-in" onSubmit={(event) => void submit(event)}>
      <p class="muted">{t.program.callMeans}</p>
      <div class="stand-in-answers">
        <div class="field">
          <span class="label">{t.program.workQuestion}</span>
          <Segmented
            label={t.program.workQuestion}
            options={(["computes", "waits"] as const).map((value) => ({ value, label: t.program[value] }))}
            value={work}
            onChange={(work) => answer({ work })}
          />
        </div>
        <div class="field">
          <span class="label">{t.program.gilQuestion}</span>
          <Segmented
            label={t.program.gilQuestion}
            options={(["holds", "releases"] as const).map((value) => ({ value, label: t.program[value] }))}
            value={gil}
            onChange={(gil) => answer({ gil })}
          />
        </div>
        <Field label={t.program.timeQuestion}>
          <input
            class="input"
            aria-label={t.program.timeQuestion}
            aria-invalid={!!fault.value}
            value={time}
            required
            onInput={(event) => answer({ time: event.currentTarget.value })}
          />
        </Field>
      </div>
      {fault.value && (
        <p class="notice bad" role="alert">
          {fault.value}
        </p>
      )}
      <button type="submit" class="button primary">
        {t.program.assume}
      </button>
    </form>
  );
}
