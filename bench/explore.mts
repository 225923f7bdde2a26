// Times the search of a program's schedules, start-up included.
import { gilscope } from "./gilscope.mts";
import type { Inputs } from "./inputs.mts";
import { countdownNs } from "./python.mts";
import type { Table } from "./table.mts";

/** frontrun's random search of the first program below, on a machine where a turn of the countdown took so long. */
const peer = { schedulesASecond: 180, countdownNs: 36 };

/** Threads that each add 1 to an attribute some times. */
function adders(threads: number, times: number, locked: boolean): string {
  return `import threading
class Counter:
    value = 0
counter, lock = Counter(), threading.Lock()
def add():
    for _ in range(${times}):
        ${locked ? "with lock: " : ""}counter.value += 1
threads = [threading.Thread(target=add) for _ in range(${threads})]
for thread in threads: thread.start()
for thread in threads: thread.join()
print(counter.value)
`;
}

export function explore(table: Table, inputs: Inputs): void {
  const peerRate = (peer.schedulesASecond * peer.countdownNs) / countdownNs();
  const note = (work: string, path: string, python: string) => {
    const { stdout, ms, cost, coresBusy } = gilscope("explore", "--json", `--set=python=${python}`, path);
    const { schedules, outcomes } = JSON.parse(stdout) as { schedules: number; outcomes: unknown[] };
    const rate = (schedules * 1000) / ms;
    table.note(`${work}, on ${python}`, {
      ...cost,
      "Cores busy": coresBusy,
      Schedules: schedules,
      Outcomes: outcomes.length,
      "Schedules a second": rate,
      "Times frontrun": rate / peerRate,
    });
  };
  const program = (text: string) => inputs.experiment(text, "py");
  note("2 threads add twice under a lock", program(adders(2, 2, true)), "3.13");
  note("… 7 times", program(adders(2, 7, true)), "3.13");
  note("… 12 times, which uses the whole budget", program(adders(2, 12, true)), "3.13");
  note("3 threads add 3 times under a lock", program(adders(3, 3, true)), "3.14t");
  note("2 threads add a million times with no lock", program(adders(2, 1e6, false)), "3.9");
}
