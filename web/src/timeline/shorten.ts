const longest = 40;

/**
 * Shortens a text until it fits, or else to nothing. Like threads differ at the end of their names, so that stays:
 * the number, if there is one, or else a few letters.
 */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const [, name = text, number] = /^(.*?)((?: ×|[-_ ])?\d+(?:[.,]\d+)*K?)$/su.exec(text) ?? [];
  // A number stays whole, since part of one would read as another.
  const letters = name.match(/\d+(?:[.,]\d+)*|./gsu) ?? [];
  for (let kept = Math.min(letters.length - 1, longest); kept > (number ? 0 : 1); kept--) {
    const tail = number ? 0 : Math.min(4, Math.floor(kept / 2));
    const short = `${letters.slice(0, kept - tail).join("")}…${number ?? letters.slice(-tail).join("")}`;
    if (fits(short)) return short;
  }
  return "";
}

/** Leaves out the kind of pool or the start method, which Python puts before the part that tells workers apart. */
export function withoutPool(name: string): string {
  return name
    .replace(/^(?:Thread|Interpreter)PoolExecutor(?=-\d)/, "Worker")
    .replace(/^(?:ForkServer|Fork|Spawn)(?:Pool)?(?=(?:Process|Worker)-\d)/, "");
}

/** Shortens one of several names. If it would then read as another, it starts at the word where they part. */
export function shortenApart(name: string, others: string[], fits: (text: string) => boolean): string {
  const short = shorten(name, fits);
  const twins = short === name ? [] : others.filter((other) => other !== name && shorten(other, fits) === short);
  if (twins.length === 0) return short;
  const parts = name.split(/(?<=[-_ .:/])/);
  const first = parts.findIndex((_, i) => twins.some((twin) => !twin.startsWith(parts.slice(0, i + 1).join(""))));
  return shorten(`…${parts.slice(first).join("")}`, fits) || short;
}
