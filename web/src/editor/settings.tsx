import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { Field } from "../ui/field";
import { IconButton } from "../ui/icon";
import { useForm } from "./form-context";
import { Captioned, Check, Choice, Disclosure, Fault, Input, Item } from "./inputs";
import { listOf, put, type Outline, type Path } from "../state/outline";
import { AddButton, Table } from "./table";

const sharedSettings = ["counters", "queues", "arrivals", "signals", "costs"];

export function Settings() {
  const { outline } = useForm();
  const field = (
    key: "python" | "cores" | "cpu_quota" | "cpu_period" | "duration" | "switch_interval" | "check_interval" | "seed",
    blank?: string,
  ) => (
    <Field label={t.editor[key]}>
      <Input path={[key]} label={t.editor[key]} blank={blank} sort={key === "python" ? "version" : undefined} />
    </Field>
  );
  return (
    <>
      <div class="editor-settings">
        {field("python")}
        {field("cores")}
        {field("cpu_quota", t.editor.none)}
        {(outline.cpu_quota ?? outline.cpu_period) !== undefined && field("cpu_period", "100ms")}
        {field("duration", t.editor.untilDone)}
        {field("switch_interval")}
        {field("check_interval")}
        {field("seed")}
        <Field label={t.editor.machine}>
          <Choice path={["machine"]} label={t.editor.machine} choices={{ linux: "linux", "mac-2009": "mac-2009" }} />
        </Field>
        <Field label={t.editor.start_method}>
          <Choice
            path={["start_method"]}
            label={t.editor.start_method}
            choices={{ "": t.editor.byVersion, fork: "fork", forkserver: "forkserver", spawn: "spawn" }}
          />
        </Field>
      </div>
      <Fault at={[]} except={["threads[", ...sharedSettings]} />
    </>
  );
}

/** What the threads share, and what reaches them from outside. */
export function SharedSettings({ costs }: { costs: readonly string[] }) {
  const { outline } = useForm();
  return (
    <Disclosure summary={t.editor.sharedSettings} opens={sharedSettings.some((key) => key in outline)}>
      <Section name="counters">
        <Table
          path={["counters"]}
          add={t.editor.addCounter}
          sort="counter"
          name="count"
          valueLabel={t.editor.firstValue}
          value={0}
        />
      </Section>
      <Section name="queues">
        <Table
          path={["queues"]}
          add={t.editor.addQueue}
          sort="queue"
          name="jobs"
          valueLabel={t.editor.capacity}
          value={10}
        />
      </Section>
      <List name="arrivals" add={t.editor.addArrivals} fresh={{ queue: "jobs", rate: 100 }}>
        {(path) => (
          <>
            <Captioned path={[...path, "queue"]} label={t.editor.into} sort="queue" />
            <Captioned path={[...path, "rate"]} label={t.editor.rate} size="narrow" />
            <Captioned path={[...path, "deadline"]} label={t.editor.deadline} blank={t.editor.none} size="narrow" />
            <Check path={[...path, "steady"]} label={t.editor.steady} />
          </>
        )}
      </List>
      <List name="signals" add={t.editor.addSignal} fresh={{ at: "10ms" }}>
        {(path) => (
          <>
            <Captioned path={[...path, "at"]} label={t.editor.at} size="narrow" />
            <Check path={[...path, "ends"]} label={t.editor.ends} />
          </>
        )}
      </List>
      <Section name="costs">
        <Table
          path={["costs"]}
          add={t.editor.addCost}
          sort="cost"
          name={costs}
          valueLabel={t.editor.takes}
          value="1us"
        />
      </Section>
    </Disclosure>
  );
}

function Section({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div class="editor-section">
      {children}
      <Fault at={[name]} />
    </div>
  );
}

interface ListProps {
  name: "arrivals" | "signals";
  add: string;
  fresh: Outline;
  children: (item: Path) => ComponentChildren;
}

function List({ name, add, fresh, children }: ListProps) {
  const { outline, edit } = useForm();
  const items = listOf(outline[name]);
  return (
    <Section name={name}>
      {items.map((_, index) => (
        <Item key={index} path={[name, index]} class="editor-fields" label={t.editor[name](index + 1)}>
          {children([name, index])}
          <IconButton
            icon="close"
            label={t.editor.remove}
            onClick={() => edit((before) => put(before, [name, index], undefined), { item: [name] })}
          />
        </Item>
      ))}
      <Item path={[name]} class="editor-pair" label={add}>
        <AddButton label={add} path={[name, items.length]} value={fresh} />
      </Item>
    </Section>
  );
}
