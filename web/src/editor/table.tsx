import { t } from "../i18n";
import { Icon, IconButton } from "../ui/icon";
import { useForm } from "./form-context";
import { Input, Item } from "./inputs";
import { freeName, put, recordOf, valueAt, type Path, type Value } from "../state/outline";

interface Props {
  path: Path;
  add: string;
  sort?: string;
  /** A new row's name, or the names that it may have. */
  name: string | readonly string[];
  valueLabel: string;
  value: Value;
}

/** Names with a value each, such as counters. */
export function Table({ path, add, sort, name, valueLabel, value }: Props) {
  const { outline, edit } = useForm();
  const rows = Object.entries(recordOf(valueAt(outline, path)));
  const names = rows.map(([key]) => key);
  const fresh = typeof name === "string" ? freeName(name, names) : name.find((each) => !names.includes(each));
  const rename = (from: string, wanted: string) => {
    const to = freeName(
      wanted,
      names.filter((other) => other !== from),
    );
    edit((before) => put(before, path, Object.fromEntries(rows.map(([key, kept]) => [key === from ? to : key, kept]))));
  };
  return (
    <>
      {names.map((key, index) => (
        <Item key={index} path={[...path, key]} class="editor-pair" label={key}>
          <Input path={path} label={t.editor.name} sort={sort} text={key} onCommit={(typed) => rename(key, typed)} />
          <span class="label" aria-hidden="true">
            {valueLabel}
          </span>
          <Input path={[...path, key]} label={valueLabel} size="narrow" />
          <IconButton
            icon="close"
            label={t.editor.remove}
            onClick={() => edit((before) => put(before, [...path, key], undefined), { item: path })}
          />
        </Item>
      ))}
      {fresh && (
        <Item path={path} class="editor-pair" label={add}>
          <AddButton label={add} path={[...path, fresh]} value={value} />
        </Item>
      )}
    </>
  );
}

/** Puts a value at a path that has none yet. */
export function AddButton({ label, path, value }: { label: string; path: Path; value: Value }) {
  const { edit } = useForm();
  return (
    <button
      type="button"
      class="button quiet editor-add"
      onClick={() => edit((before) => put(before, path, value), { item: path })}
    >
      <Icon name="plus" />
      {label}
    </button>
  );
}
