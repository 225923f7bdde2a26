// In an exported lesson, the file's data stands in for the server.
import type { Connection, ConnectionEvents, Transport } from "../api/transport";
import type { About, KeptRun, KeptView, LessonFile, Problem, Request, Stop } from "../wire";
import { BundleFeed } from "./bundle";

const about: About = { version: "", model: 0, shared: false, presenter: false, real_runs: false, engines: [] };
/** The page does not ask again after this kind of refusal. */
const notKept: Problem = { code: "bad-input", message: "this file does not hold that" };

export function fileTransport(file: LessonFile): Transport {
  return {
    fetch(url, { body }) {
      const found = answer(file, url, body);
      const headers = { "Content-Type": "application/json" };
      return Promise.resolve(new Response(JSON.stringify(found ?? notKept), { status: found ? 200 : 400, headers }));
    },
    connect: (_, events) => connect(file, events),
  };
}

function answer({ lesson, runs }: LessonFile, url: string, body: unknown): object | undefined {
  const [path = "", query] = url.split("?");
  const [, route, id, part] = path.split("/");
  switch (route) {
    case "about":
      return about;
    case "lessons":
      return id === undefined ? [lesson] : lesson;
    case "parse":
      return runs[lesson.variants.findIndex(({ experiment }) => JSON.stringify(experiment) === body)]?.parsed;
    default: {
      const run = runs[Number(id)];
      return run && answerOfRun(run, part, new URLSearchParams(query));
    }
  }
}

function answerOfRun(run: KeptRun, part: string | undefined, query: URLSearchParams): object | undefined {
  const now = Number(query.get("t_ns"));
  const isPast = ({ t_ns }: { t_ns: number }) => t_ns <= now;
  switch (part) {
    case "moment":
      return run.moments.findLast(isPast);
    case "lines":
      return run.lines?.findLast(isPast);
    case "instructions":
      return run.listings?.find(({ line }) => line === Number(query.get("line")));
    case "usage":
      return viewsOver(run, query)[0]?.usage;
    case "series":
      return viewsOver(run, query)
        .flatMap(({ series = [] }) => series)
        .find(({ path }) => path === query.get("path"));
    case "step": {
      const forward = query.get("dir") === "forward";
      const t_ns = forward ? run.stops_ns.find((at) => at > now) : run.stops_ns.findLast((at) => at < now);
      return { t_ns } satisfies Stop;
    }
    default:
      return undefined;
  }
}

/** The views that cover the range of a query, narrowest first. */
function viewsOver({ views, layout }: KeptRun, query: URLSearchParams): KeptView[] {
  const within = (ns: number) => Math.min(Math.max(ns, 0), layout.end_ns);
  const [from, to] = [within(Number(query.get("from_ns"))), within(Number(query.get("to_ns")) || Infinity)];
  const width = ({ from_ns, to_ns }: KeptView) => to_ns - from_ns;
  return views.filter(({ from_ns, to_ns }) => from_ns <= from && to <= to_ns).sort((a, b) => width(a) - width(b));
}

function connect({ runs }: LessonFile, events: ConnectionEvents): Connection {
  let [open, closed] = [false, false];
  let feed: BundleFeed | undefined;
  queueMicrotask(() => {
    open = !closed;
    if (open) events.opened();
  });
  const follow = ({ run: experiment, tag }: Request) => {
    const post = (message: object) =>
      queueMicrotask(() => open && events.received(JSON.stringify({ ...message, tag })));
    const index = runs.findIndex(({ parsed }) => JSON.stringify(parsed.experiment) === JSON.stringify(experiment));
    const run = runs[index];
    if (!run) {
      post({ type: "error", ...notKept });
      return;
    }
    post({ type: "run", run: { id: String(index), url: `api/runs/${index}`, meta: run.layout.meta } });
    feed = new BundleFeed(run);
    feed.listen(post);
    // It must come after the feed's layout.
    queueMicrotask(() => post({ type: "done", ...run.done }));
  };
  return {
    isOpen: () => open,
    send(text) {
      const request = JSON.parse(text) as Request;
      if (request.run) follow(request);
      else if (request.subscribe) feed?.subscribe(request.subscribe);
    },
    close: () => ([open, closed] = [false, true]),
  };
}
