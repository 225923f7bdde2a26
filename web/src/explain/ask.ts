// Questions to the server about one time of a run.
import { useEffect, useState } from "preact/hooks";
import { askJSON } from "../api/reply";
import type { Moment, Stop } from "../wire";

/** The time of the next stop after, or before, a time. It is null if there is none. */
export async function step(
  runUrl: string,
  timeNs: number,
  by: "tick" | "event" | "handoff" | "finding",
  direction: 1 | -1,
): Promise<number | null> {
  const way = direction > 0 ? "forward" : "back";
  const stop = await askJSON<Stop>(`${runUrl}/step?t_ns=${Math.floor(timeNs)}&by=${by}&dir=${way}`);
  return stop.t_ns ?? null;
}

const retryMs = 1000;
/** Nobody reads faster, and a class that asked in every frame would swamp the server. */
const restMs = 100;

/** Follows a playhead with one request at a time, so that a slow link still gets answers. */
class Pursuer {
  private wanted = 0;
  private busy = false;
  private readonly stopped = new AbortController();

  constructor(
    private readonly runUrl: string,
    private readonly show: (moment: Moment | undefined) => void,
  ) {}

  async want(timeNs: number): Promise<void> {
    this.wanted = Math.max(Math.floor(timeNs), 0);
    if (this.busy) return;
    this.busy = true;
    const { signal } = this.stopped;
    for (let shown: number | undefined; shown !== this.wanted && !signal.aborted;) {
      const moment = await askJSON<Moment>(`${this.runUrl}/moment?t_ns=${this.wanted}`, { signal }).catch(
        () => undefined,
      );
      shown = moment?.t_ns;
      if (!this.stopped.signal.aborted) this.show(moment);
      await new Promise((resolve) => setTimeout(resolve, moment ? restMs : retryMs));
    }
    this.busy = false;
  }

  stop(): void {
    this.stopped.abort();
  }
}

/** The last answer about the playhead. If `stale`, the server could not say how things stand now. */
export function useMoment(runUrl: string, timeNs: number): { moment?: Moment; stale?: boolean } {
  const [answer, setAnswer] = useState<{ moment?: Moment; stale?: boolean }>({});
  const [pursuer, setPursuer] = useState<Pursuer>();
  useEffect(() => {
    const next = new Pursuer(runUrl, (moment) => {
      setAnswer((last) => (moment ? { moment } : { ...last, stale: true }));
    });
    setPursuer(next);
    return () => {
      next.stop();
    };
  }, [runUrl]);
  useEffect(() => void pursuer?.want(timeNs), [pursuer, timeNs]);
  return answer;
}
