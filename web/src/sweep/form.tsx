import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sweptValues } from "../controls/constant-values";
import { settingName } from "../tracks/names";
import { t } from "../i18n";
import type { Sweep, TypedAxis } from "../state/address";
import { useSession } from "../state/session";
import { Field } from "../ui/field";
import { Select } from "../ui/select";
import { counting, Stepper } from "../ui/stepper";
import type { Constant, Experiment, Protocol } from "../wire";

/** The settings on offer, each with values worth trying. A program's constants come first, then what suits the protocol. */
function offers(experiment: Experiment, constants: Constant[], protocol: Protocol | undefined): Map<string, string> {
  const intervals: [string, string][] = [];
  if (protocol === "tick") intervals.push(["check_interval", "10, 100, 1000, 10000, 100000"]);
  else if (protocol !== "none") intervals.push(["switch_interval", "100us, 500us, 1ms, 2ms, 5ms, 10ms"]);
  return new Map([
    ...constants.map((constant): [string, string] => [constant.name, sweptValues(constant)]),
    ...intervals,
    ["cores", "1, 2, 4, 8"],
    ...experiment.threads.map(({ name }): [string, string] => [`${name}.count`, "1, 2, 4, 8"]),
    ["python", "2.7, 3.9, 3.13, 3.14t"],
    ["machine", "linux, mac-2009"],
  ]);
}

interface Props {
  experiment: Experiment;
  protocol: Protocol | undefined;
  sweep: Sweep | undefined;
  onSubmit: (axes: TypedAxis[], seeds: number) => void;
}

export function SweepForm({ experiment, protocol, sweep, onSubmit }: Props) {
  const given = (sweep?.axes ?? []).map(({ setting, text }): [string, string] => [setting, text]);
  const constants = useSession().document.value?.ran.value.parsed.constants ?? [];
  const offered = offers(experiment, constants, protocol);
  const none: [string, string] = ["", ""];
  const initial = [given[0] ?? [...offered][0] ?? none, given[1] ?? none];
  const drafts = useSignal(initial);
  const seeds = useSignal(sweep?.seeds ?? 3);
  // Back, or a link, may bring another sweep.
  useEffect(() => {
    if (!sweep) return;
    drafts.value = initial;
    seeds.value = sweep.seeds;
  }, [JSON.stringify([given, sweep?.seeds])]);
  const submit = (event: Event) => {
    event.preventDefault();
    const axes = drafts.value.filter(([setting]) => setting);
    onSubmit(
      axes.map(([setting, text]) => ({ setting, text })),
      seeds.value,
    );
  };
  return (
    <form class="sweep-form" onSubmit={submit}>
      {drafts.value.map(([setting, text], index) => {
        const label = index === 0 ? t.sweep.vary : t.sweep.andVary;
        const change = (draft: [string, string]) => (drafts.value = drafts.value.with(index, draft));
        const settings = new Set([...(index === 0 ? [] : [""]), ...offered.keys(), setting]);
        return (
          <div key={index} class="sweep-axis">
            <Field label={label}>
              <Select
                label={label}
                options={[...settings].map((value) => ({ value, label: value ? settingName(value) : t.sweep.nothing }))}
                value={setting}
                onChange={(chosen) => change([chosen, offered.get(chosen) ?? ""])}
              />
            </Field>
            {setting && (
              <Field label={t.sweep.values}>
                <input
                  class="input"
                  aria-label={t.sweep.valuesOf(settingName(setting))}
                  value={text}
                  onInput={(event) => change([setting, event.currentTarget.value])}
                />
              </Field>
            )}
          </div>
        );
      })}
      <Field label={t.sweep.seeds}>
        <Stepper
          label={t.sweep.seeds}
          {...counting(seeds.value)}
          onChange={(value) => (seeds.value = Math.max(Math.round(Number(value)) || 1, 1))}
        />
      </Field>
      <button type="submit" class="button primary">
        {t.sweep.run}
      </button>
    </form>
  );
}
