import { pathText, put, valueAt, type Path } from "../state/outline";
import type { RunDocument } from "../state/document";
import { useSession } from "../state/session";
import { Select } from "../ui/select";
import { Stepper, type Steps } from "../ui/stepper";
import type { Experiment } from "../wire";

/** What the controls show: the values as the server read them or, until it has, as they were given. */
export function settingsOf({ now, ran }: RunDocument): Experiment {
  const { parsed, outline } = now.value;
  return parsed?.experiment ?? { ...ran.value.parsed.experiment, ...outline };
}

interface Setting {
  label: string;
  /** Where the value is in the chosen run's document. */
  path: Path;
}

export function ChoiceSetting(props: Setting & { value: string; options: { value: string; label: string }[] }) {
  const { label, path, value, options } = props;
  const session = useSession();
  const listed = options.some((option) => option.value === value);
  return (
    <Select
      label={label}
      options={listed ? options : [{ value, label: value }, ...options]}
      value={value}
      onChange={(chosen) => void session.adjust((outline) => put(outline, path, chosen))}
    />
  );
}

/** Each press goes on from the document's latest value, which may not have been drawn yet. */
export function StepSetting(props: Setting & { value: Steps["value"]; steps: (value: Steps["value"]) => Steps }) {
  const { label, path, value, steps } = props;
  const session = useSession();
  return (
    <Stepper
      label={label}
      {...steps(value)}
      invalid={session.document.value?.problem.value?.path === pathText(path)}
      onChange={(given, way) =>
        void session.adjust((outline) => {
          const latest = valueAt(outline, path);
          const next = way && (typeof latest === "string" || typeof latest === "number") && steps(latest)[way];
          return put(outline, path, next || given);
        })
      }
    />
  );
}
