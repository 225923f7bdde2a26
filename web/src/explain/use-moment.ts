import { useEffect, useState } from "preact/hooks";
import { Poller } from "../api/poller";
import { useSession } from "../state/session";
import type { Moment } from "../wire";

/** Nobody reads faster, and a class that asked in every frame would swamp the server. */
const restMs = 100;

/** The last answer about the playhead. If `stale`, the server could not say how things stand now. */
export function useMoment(runUrl: string, timeNs: number): { moment?: Moment; stale?: boolean } {
  const { api } = useSession();
  const [answer, setAnswer] = useState<{ moment?: Moment; stale?: boolean }>({});
  const [poller, setPoller] = useState<Poller<Moment>>();
  useEffect(() => {
    const next = new Poller<Moment>(api, restMs, (moment) => {
      setAnswer((last) => (moment ? { moment } : { ...last, stale: true }));
    });
    setPoller(next);
    return () => next.stop();
  }, [runUrl]);
  useEffect(() => void poller?.want(`${runUrl}/moment?t_ns=${Math.max(Math.floor(timeNs), 0)}`), [poller, timeNs]);
  return answer;
}
