/** The mean load of a machine, if its idle time falls short of the cores that a run could use by half a core or more. */
export function priorLoad(load: readonly number[], wanted: number): number | undefined {
  const busy = load.reduce((sum, share) => sum + share, 0);
  return load.length - busy <= Math.min(wanted, load.length) - 0.5 ? busy / load.length : undefined;
}
