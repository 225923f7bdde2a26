import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { stepKinds, type StepKind } from "../wire";
import { Actions } from "./actions";
import { useForm } from "./form-context";
import { Captioned, Check, Choice, Fault, Input, Item } from "./inputs";
import { forms, holdsSteps, kindOf, kinds, newStep, optionsOf, type Option } from "./kinds";
import { listOf, put, recordOf, threadNames, valueAt, type Outline, type Path } from "../state/outline";
import { AddButton, Table } from "./table";

/** What a new start or join in the thread at a path refers to. */
function otherThread(outline: Outline, path: Path): string {
  return threadNames(outline).findLast((_, index) => index !== path[1]) ?? "";
}

/** The steps of a thread or of a step. */
export function Steps({ owner }: { owner: Path }) {
  const { outline } = useForm();
  const steps = listOf(valueAt(outline, [...owner, "steps"]));
  return (
    <div class="editor-steps">
      {steps.map((step, index) => (
        <Step key={index} step={recordOf(step)} path={[...owner, "steps", index]} number={index + 1} />
      ))}
      <AddButton
        label={owner.length > 2 ? t.editor.addInnerStep : t.editor.addStep}
        path={[...owner, "steps", steps.length]}
        value={newStep("python", "")}
      />
    </div>
  );
}

function Step({ step, path, number }: { step: Outline; path: Path; number: number }) {
  const kind = kindOf(step);
  const sort = stepKinds[kind].operand;
  return (
    <Item path={path} class="editor-step" label={t.editor.step(number, t.stepKinds[kind])}>
      <div class="editor-line">
        <div class="editor-fields">
          <KindSelect step={step} path={path} />
          <Input
            path={[...path, kind]}
            label={t.operands[sort]}
            sort={sort}
            size={sort === "statement" ? "wide" : undefined}
          />
          {optionsOf(kind).map((option) => (
            <OptionField key={option} option={option} step={step} path={[...path, option]} />
          ))}
        </div>
        <Actions path={path} copy={step} />
      </div>
      <Fault at={path} except={["steps["]} />
      {holdsSteps(step) && <Steps owner={path} />}
    </Item>
  );
}

function KindSelect({ step, path }: { step: Outline; path: Path }) {
  const { edit } = useForm();
  // Arrow keys pass through kinds that have no room for the step's value or its own steps.
  const last = useRef({ from: step, to: step });
  const become = (kind: StepKind) =>
    edit((outline) => {
      const from = last.current.to === step ? last.current.from : step;
      const to = kind === kindOf(from) ? from : newStep(kind, otherThread(outline, path), from);
      last.current = { from, to };
      return put(outline, path, to);
    });
  return (
    <select
      class="input editor-kind"
      aria-label={t.editor.kind}
      value={kindOf(step)}
      onChange={(event) => become(event.currentTarget.value as StepKind)}
    >
      {Object.entries(t.stepGroups).map(([group, label]) => (
        <optgroup key={group} label={label}>
          {kinds
            .filter((each) => forms[each].group === group)
            .map((each) => (
              <option key={each} value={each}>
                {t.stepKinds[each]}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

function OptionField({ option, step, path }: { option: Option; step: Outline; path: Path }) {
  switch (option) {
    case "gil":
      return (
        <Choice path={path} label={t.editor.gil} choices={{ holds: t.editor.holds, releases: t.editor.releases }} />
      );
    case "fate":
      return (
        <Choice
          path={path}
          label={t.editor.fate}
          choices={{ freed: t.editor.freed, cycle: t.editor.cycle, kept: t.editor.kept }}
        />
      );
    case "blocks":
      return <Check path={path} label={t.editor.blocks} />;
    case "locals":
      return <Table path={path} add={t.editor.addLocal} name="x" valueLabel={t.editor.firstValue} value={1} />;
    case "deadline":
      if (!step.every && !step.deadline) return null;
      return <Captioned path={path} label={t.editor.deadline} blank={t.editor.none} size="narrow" />;
    default:
      return (
        <Captioned path={path} label={t.editor[option]} blank={option === "by" ? "1" : t.editor.none} size="narrow" />
      );
  }
}
