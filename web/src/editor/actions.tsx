import { t } from "../i18n";
import { IconButton, type IconName } from "../ui/icon";
import { useForm } from "./form-context";
import { holdsSteps } from "./kinds";
import { insert, listOf, move, placeOf, put, recordOf, valueAt, type Outline, type Path } from "../state/outline";

interface Props {
  path: Path;
  copy: Outline;
}

/** The buttons that move, copy and remove a thread or a step. The focus stays with the item. */
export function Actions({ path, copy }: Props) {
  const { outline, edit } = useForm();
  const [list, index] = placeOf(path);
  const items = listOf(valueAt(outline, list));
  const isStep = list.at(-1) === "steps";
  const above = recordOf(items[index - 1]);
  const [outerList, outerIndex] = placeOf(list.slice(0, -1));

  const mover = (icon: IconName, label: string, to: Path | false) => (
    <IconButton
      icon={icon}
      label={label}
      disabled={!to}
      onClick={() => {
        if (to) edit((before) => move(before, path, to), { item: to, button: label });
      }}
    />
  );
  const next = [...list, index + 1];
  const heir = items.length > 1 ? [...list, Math.min(index, items.length - 2)] : list.slice(0, -1);
  return (
    <div class="editor-actions">
      {mover("up", t.editor.up, index > 0 && [...list, index - 1])}
      {mover("down", t.editor.down, index < items.length - 1 && next)}
      {isStep && outerList.at(-1) === "steps" && mover("left", t.editor.outward, [...outerList, outerIndex + 1])}
      {isStep &&
        holdsSteps(above) &&
        mover("right", t.editor.inward, [...list, index - 1, "steps", listOf(above.steps).length])}
      <IconButton
        icon="copy"
        label={t.editor.copy}
        onClick={() => edit((before) => insert(before, next, copy), { item: next })}
      />
      <IconButton
        icon="trash"
        label={t.editor.remove}
        disabled={!isStep && items.length === 1}
        onClick={() => edit((before) => put(before, path, undefined), { item: heir })}
      />
    </div>
  );
}
