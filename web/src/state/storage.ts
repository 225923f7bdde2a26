import { signal, type Signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

/**
 * A signal that outlives a reload. A browser may refuse storage, as it does to a
 * page embedded in another site, and then the value lasts as long as the page.
 */
export function stored<T>(area: Area, name: string, initial: T): Signal<T> {
  const value = signal(read(area, name, initial));
  value.subscribe((current) => write(area, name, current));
  return value;
}

/** A stored signal that outlives its tab too, and follows what other tabs make of it. */
export function sharedByTabs<T>(name: string, initial: T): Signal<T> {
  let known = read("localStorage", name, initial);
  const value = signal(known);
  value.subscribe((current) => {
    // To write back what was read could undo another tab's next change.
    if (current !== known) write("localStorage", name, current);
    known = current;
  });
  addEventListener("storage", ({ key }) => {
    if (key !== keyOf(name)) return;
    known = read("localStorage", name, initial);
    value.value = known;
  });
  return value;
}

function keyOf(name: string): string {
  return `gilscope.${name}`;
}

function read<T>(area: Area, name: string, initial: T): T {
  try {
    const kept = window[area].getItem(keyOf(name));
    return kept === null ? initial : (JSON.parse(kept) as T);
  } catch {
    return initial;
  }
}

function write(area: Area, name: string, value: unknown): void {
  try {
    window[area].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // It is refused, or too large.
  }
}

/** A random name for something that is stored. crypto.randomUUID needs HTTPS, which a class's server may lack. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
