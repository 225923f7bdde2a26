/** An experiment as the form holds it: JSON whose values are as they were typed, sound or not. */
export type Value = string | number | boolean | readonly Value[] | Outline;

export interface Outline {
  readonly [key: string]: Value | undefined;
}

export type Path = readonly (string | number)[];

/** Writes a path as the server's errors do: threads[0].steps[2].io */
export function pathText(path: Path): string {
  return path.map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part)).join("");
}

function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function listOf(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : [];
}

export function recordOf(value: Value | undefined): Outline {
  return typeof value === "object" && !isList(value) ? value : {};
}

export function textOf(value: Value | undefined): string {
  if (isList(value)) return value.map(textOf).join(", ");
  return value === undefined || typeof value === "object" ? "" : String(value);
}

export function valueAt(root: Value | undefined, [part, ...rest]: Path): Value | undefined {
  if (part === undefined) return root;
  return valueAt(typeof part === "number" ? listOf(root)[part] : recordOf(root)[part], rest);
}

function replace(root: Value | undefined, [part, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (part === undefined) return value;
  const inner = replace(valueAt(root, [part]), rest, value);
  if (typeof part === "number") return listOf(root).toSpliced(part, 1, ...(inner === undefined ? [] : [inner]));
  return Object.fromEntries(
    Object.entries({ ...recordOf(root), [part]: inner }).filter(([, kept]) => kept !== undefined),
  );
}

/** Returns a copy with the value at a path replaced or, if there is none, removed. */
export function put(root: Outline, path: Path, value: Value | undefined): Outline {
  return recordOf(replace(root, path, value));
}

/** A schedule holds only for the very experiment that it was chosen for, so any other edit drops it. */
export function unscheduled(root: Outline): Outline {
  return put(root, ["schedule"], undefined);
}

/** Splits the path of a list's item. */
export function placeOf(item: Path): [list: Path, index: number] {
  return [item.slice(0, -1), Number(item.at(-1))];
}

export function insert(root: Outline, item: Path, value: Value): Outline {
  const [list, index] = placeOf(item);
  return put(root, list, listOf(valueAt(root, list)).toSpliced(index, 0, value));
}

/** Moves an item. Its new path is read once it has left the old one. */
export function move(root: Outline, from: Path, to: Path): Outline {
  return insert(put(root, from, undefined), to, valueAt(root, from) ?? {});
}

/** The first of name, name2, name3… that is free. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const stem = wanted.replace(/\d+$/, "");
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

export function threadNames(root: Outline): string[] {
  return listOf(root.threads).map((thread) => textOf(recordOf(thread).name));
}

/** Every thread and step within an outline, parents first. */
export function* partsOf(outline: Outline, path: Path = []): Generator<[Outline, Path]> {
  const key = path.length ? "steps" : "threads";
  for (const [index, part] of listOf(outline[key]).entries()) {
    yield [recordOf(part), [...path, key, index]];
    yield* partsOf(recordOf(part), [...path, key, index]);
  }
}

/** Renames a thread, along with the steps that start or join it. */
export function renameThread(root: Outline, index: number, name: string): Outline {
  const names = threadNames(root);
  let renamed = put(root, ["threads", index, "name"], name);
  // While two threads share a name, there is no telling which one a step means.
  if (!name || names.includes(name) || names.filter((other) => other === names[index]).length > 1) return renamed;
  for (const [step, path] of partsOf(root)) {
    for (const key of ["start", "join"]) {
      if (step[key] === names[index]) renamed = put(renamed, [...path, key], name);
    }
  }
  return renamed;
}
