import type { ComponentChildren } from "preact";
import { Field } from "../ui/field";
import { IconButton } from "../ui/icon";
import { useForm } from "./form-context";
import { Captioned, Check, Choice, Disclosure, Fault, Input, Item } from "./inputs";
import { listOf, put, type Outline, type Path } from "./outline";
import { t } from "./strings";
import { AddButton, Table } from "./table";

const surroundings = ["counters", "queues", "arrivals", "signals", "costs"];

export function Settings() {
  const { outline } = useForm();
  const field = (
    key: "python" | "cores" | "cpu_quota" | "cpu_period" | "duration" | "switch_interval" | "check_interval" | "seed",
    blank?: string,
  ) => (
    <Field label={t[key]}>
      <Input path={[key]} label={t[key]} blank={blank} sort={key === "python" ? "version" : undefined} />
    </Field>
  );
  return (
    <>
      <div class="editor-settings">
        {field("python")}
        {field("cores")}
        {field("cpu_quota", t.none)}
        {(outline.cpu_quota ?? outline.cpu_period) !== undefined && field("cpu_period", "100ms")}
        {field("duration", t.untilDone)}
        {field("switch_interval")}
        {field("check_interval")}
        {field("seed")}
        <Field label={t.machine}>
          <Choice path={["machine"]} label={t.machine} choices={{ linux: "linux", "mac-2009": "mac-2009" }} />
        </Field>
        <Field label={t.start_method}>
          <Choice
            path={["start_method"]}
            label={t.start_method}
            choices={{ "": t.byVersion, fork: "fork", forkserver: "forkserver", spawn: "spawn" }}
          />
        </Field>
      </div>
      <Fault at={[]} except={["threads[", ...surroundings]} />
    </>
  );
}

/** What the threads share, and what reaches them from outside. */
export function Surroundings({ costs }: { costs: readonly string[] }) {
  const { outline } = useForm();
  return (
    <Disclosure summary={t.surroundings} opens={surroundings.some((key) => key in outline)}>
      <Section name="counters">
        <Table path={["counters"]} add={t.addCounter} sort="counter" name="count" valueLabel={t.firstValue} value={0} />
      </Section>
      <Section name="queues">
        <Table path={["queues"]} add={t.addQueue} sort="queue" name="jobs" valueLabel={t.capacity} value={10} />
      </Section>
      <List name="arrivals" add={t.addArrivals} fresh={{ queue: "jobs", rate: 100 }}>
        {(path) => (
          <>
            <Captioned path={[...path, "queue"]} label={t.into} sort="queue" />
            <Captioned path={[...path, "rate"]} label={t.rate} size="narrow" />
            <Captioned path={[...path, "deadline"]} label={t.deadline} blank={t.none} size="narrow" />
            <Check path={[...path, "steady"]} label={t.steady} />
          </>
        )}
      </List>
      <List name="signals" add={t.addSignal} fresh={{ at: "10ms" }}>
        {(path) => (
          <>
            <Captioned path={[...path, "at"]} label={t.at} size="narrow" />
            <Check path={[...path, "ends"]} label={t.ends} />
          </>
        )}
      </List>
      <Section name="costs">
        <Table path={["costs"]} add={t.addCost} sort="cost" name={costs} valueLabel={t.takes} value="1us" />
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
        <Item key={index} path={[name, index]} class="editor-fields" label={t[name](index + 1)}>
          {children([name, index])}
          <IconButton
            icon="close"
            label={t.remove}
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
