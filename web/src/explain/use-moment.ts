import { useEffect, useState } from "preact/hooks";
import type { Api } from "../api/http";
import { useSession } from "../state/session";
import type { Moment } from "../wire";

const retryMs = 1000;
/** Nobody reads faster, and a class that asked in every frame would swamp the server. */
const restMs = 100;

/** Follows a playhead with one request at a time, so that a slow link still gets answers. */
class Poller {
  private wanted = 0;
  private busy = false;
  private readonly stopped = new AbortController();

  constructor(
    private readonly api: Api,
    private readonly runUrl: string,
    private readonly show: (moment: Moment | undefined) => void,
  ) {}

  async want(timeNs: number): Promise<void> {
    this.wanted = Math.max(Math.floor(timeNs), 0);
    if (this.busy) return;
    this.busy = true;
    const { signal } = this.stopped;
    for (let shown: number | undefined; shown !== this.wanted && !signal.aborted;) {
      const moment = await this.api.attempt<Moment>(`${this.runUrl}/moment?t_ns=${this.wanted}`, signal);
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
  const { api } = useSession();
  const [answer, setAnswer] = useState<{ moment?: Moment; stale?: boolean }>({});
  const [poller, setPoller] = useState<Poller>();
  useEffect(() => {
    const next = new Poller(api, runUrl, (moment) => {
      setAnswer((last) => (moment ? { moment } : { ...last, stale: true }));
    });
    setPoller(next);
    return () => {
      next.stop();
    };
  }, [runUrl]);
  useEffect(() => void poller?.want(timeNs), [poller, timeNs]);
  return answer;
}
