import { useEffect, useState } from "preact/hooks";
import { useSession } from "./session";

/** The server's answer at an address, if there is an address. It is null if the server has none. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Only the caller knows what the address gives.
export function useAnswer<T>(url: string | undefined): T | null | undefined {
  const { api, main } = useSession();
  const [last, setLast] = useState<{ url: string; body: T | null }>();
  const lost = main.socket.lost.value;
  useEffect(() => {
    if (!url || lost) return;
    const abandoned = new AbortController();
    void api.attempt<T>(url, abandoned.signal).then((body) => {
      if (!abandoned.signal.aborted) setLast({ url, body: body ?? null });
    });
    return () => abandoned.abort();
  }, [url, lost]);
  return last && last.url === url ? last.body : undefined;
}
