import { signal, type Signal } from "@preact/signals";

/**
 * A signal that outlives a reload. A browser may refuse storage, as it does to a
 * page embedded in another site, and then the value lasts as long as the page.
 */
export function stored<T>(area: "localStorage" | "sessionStorage", name: string, initial: T): Signal<T> {
  const key = `gilscope.${name}`;
  const value = signal(initial);
  try {
    const kept = window[area].getItem(key);
    if (kept !== null) value.value = JSON.parse(kept) as T;
  } catch {
    // Nothing was kept.
  }
  value.subscribe((current) => {
    try {
      window[area].setItem(key, JSON.stringify(current));
    } catch {
      // It is refused, or too large.
    }
  });
  return value;
}

/** A random name for something that is stored. crypto.randomUUID needs HTTPS, which a class's server may lack. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
