import { ownProblem } from "../api/reply";
import { t } from "../i18n";
import { commentOf } from "../state/comments";
import type { RunDocument } from "../state/document";
import { put, textOf } from "../state/outline";
import { useSession } from "../state/session";
import { Field } from "../ui/field";
import { Select } from "../ui/select";
import { Stepper, type Way } from "../ui/stepper";
import type { Constant } from "../wire";
import { neighboursOf, numberOf, rewritten, written } from "./constant-values";

const fewConstants = 4;
const mostConstants = 12;

/** A control for each of a program's first constants, such as THREADS = 2. */
export function Constants({ document }: { document: RunDocument }) {
  const constants = document.ran.value.parsed.constants ?? [];
  const shown = useSession().allControls.value ? mostConstants : fewConstants;
  return constants.slice(0, shown).map((constant) => <ConstantSetting key={constant.name} constant={constant} />);
}

function ConstantSetting({ constant }: { constant: Constant }) {
  const session = useSession();
  const { name, type, text, value, line } = constant;
  const change = (to: (text: string) => string) =>
    void session.adjust((outline) => put(outline, ["program"], rewritten(textOf(outline.program), constant, to)));
  const step = (given: string | number, way?: Way) => {
    const number = numberOf(String(given));
    if (number === undefined) return void (session.problem.value = ownProblem((say) => say.notNumber(name)));
    // Each press goes on from the latest value, which may not have run yet.
    change((latest) =>
      written(way ? (neighboursOf(numberOf(latest) ?? value, type)[way] ?? number) : number, constant),
    );
  };
  const comment = commentOf(session.program.text.value.split("\n")[line - 1] ?? "").replace(/^#\s*/, "");
  return (
    <Field label={name} means={[t.terms.constant(line), comment].join(" ")}>
      {type === "bool" ? (
        <Select
          label={name}
          options={["False", "True"].map((value) => ({ value, label: value }))}
          value={text}
          onChange={(chosen) => change(() => chosen)}
        />
      ) : (
        <span class="constant" style={{ "--digits": text.length }}>
          <Stepper label={name} value={text} {...neighboursOf(value, type)} onChange={step} />
        </span>
      )}
    </Field>
  );
}
