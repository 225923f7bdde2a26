import { t } from "../i18n";
import { Select } from "../ui/select";
import { Actions } from "./actions";
import { useForm } from "./form-context";
import { Captioned, Check, Choice, Disclosure, Fault, Input, Item } from "./inputs";
import { newStep } from "./kinds";
import {
  freeName,
  listOf,
  put,
  recordOf,
  renameThread,
  textOf,
  threadNames,
  valueAt,
  type Outline,
  type Path,
} from "../state/outline";
import { Steps } from "./steps";
import { AddButton } from "./table";

export function Threads() {
  const { outline } = useForm();
  const names = threadNames(outline);
  const fresh = { name: freeName("worker", names), count: 1, priority: "normal", steps: [newStep("python", "")] };
  return (
    <>
      {listOf(outline.threads).map((thread, index) => (
        <Thread key={index} thread={recordOf(thread)} index={index} />
      ))}
      <AddButton label={t.editor.addThread} path={["threads", names.length]} value={fresh} />
    </>
  );
}

function Thread({ thread, index }: { thread: Outline; index: number }) {
  const { outline, edit } = useForm();
  const path = ["threads", index];
  const name = textOf(thread.name);
  const copy = { ...put(thread, ["main"], undefined), name: freeName(name, threadNames(outline)) };
  const setAffinity = (typed: string) =>
    edit((before) => put(before, [...path, "affinity"], typed.match(/[^\s,，、]+/g) ?? undefined));
  const isPlaced = ["process", "interpreter", "affinity", "main", "daemon"].some((key) => key in thread);
  return (
    <Item path={path} class="editor-thread" label={t.editor.thread(name)}>
      <div class="editor-line editor-head">
        <div class="editor-fields">
          <Input
            path={[...path, "name"]}
            label={t.editor.name}
            onCommit={(typed) => edit((before) => renameThread(before, index, typed))}
          />
          <Captioned path={[...path, "count"]} label={t.editor.count} blank="1" size="narrow" />
          <Choice
            path={[...path, "priority"]}
            label={t.editor.priority}
            choices={{ normal: t.editor.normal, low: t.editor.low, high: t.editor.high }}
          />
        </div>
        <Actions path={path} copy={copy} />
      </div>
      <Disclosure summary={t.editor.placement} opens={isPlaced}>
        <div class="editor-fields">
          <Home path={[...path, "process"]} label={t.editor.process} shared="pool" />
          <Home path={[...path, "interpreter"]} label={t.editor.interpreter} shared="sub" />
          <Captioned
            path={[...path, "affinity"]}
            label={t.editor.affinity}
            blank={t.editor.any}
            size="narrow"
            onCommit={setAffinity}
          />
          <Check path={[...path, "main"]} label={t.editor.main} />
          <Check path={[...path, "daemon"]} label={t.editor.daemon} />
        </div>
      </Disclosure>
      <Fault at={path} except={["steps["]} />
      <Steps owner={path} />
    </Item>
  );
}

/** Where threads live: in the main home, each in its own, or in one that has a name. */
function Home({ path, label, shared }: { path: Path; label: string; shared: string }) {
  const { outline, edit } = useForm();
  const home = valueAt(outline, path);
  const values = { main: undefined, own: true, named: shared };
  return (
    <span class="editor-pair">
      <span class="label" aria-hidden="true">
        {label}
      </span>
      <Select
        label={label}
        options={[
          { value: "main", label: t.editor.mainHome },
          { value: "own", label: t.editor.ownHome },
          { value: "named", label: t.editor.namedHome },
        ]}
        value={typeof home === "string" ? "named" : home ? "own" : "main"}
        onChange={(choice) => edit((before) => put(before, path, values[choice]))}
      />
      {typeof home === "string" && <Input path={path} label={t.editor.nameOf(label)} size="narrow" />}
    </span>
  );
}
