package diagnosis

import (
	"fmt"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

const (
	blockedLoop = `
import asyncio, time
async def fetch():
    while True:
        time.sleep(0.05)
        await asyncio.sleep(0.05)
async def main():
    await asyncio.gather(fetch(), asyncio.sleep(9))
asyncio.run(main())`
	smallPool = `
import time
from concurrent.futures import ThreadPoolExecutor
def download(_):
    time.sleep(0.02)
with ThreadPoolExecutor(2) as pool:
    list(pool.map(download, range(200)))`
	idleWorkers = `
import queue, threading, time
tasks = queue.Queue()
def handle(task):
    time.sleep(0.005)
def work():
    while True:
        handle(tasks.get())
for _ in range(3):
    threading.Thread(target=work).start()
while True:
    tasks.put(1)
    time.sleep(0.02)`
	keptLock = `
import threading, time
lock = threading.Lock()
def flush():
    while True:
        with lock:
            time.sleep(0.05)
        time.sleep(0.002)
threading.Thread(target=flush).start()
def serve():
    while True:
        with lock:
            pass
        time.sleep(0.001)
serve()`
)

func program(text string) string { return fmt.Sprintf("{duration: 1s, program: %q}", text) }

func TestTheVerdictNamesTheLineAndHoldsForAnyRange(t *testing.T) {
	for _, c := range []struct {
		experiment string
		cause      Cause
		site       string
	}{
		{program(blockedLoop), StalledLoop, "fetch (program.py:5)"},
		{program(smallPool), FullPool, "download (program.py:5)"},
		{program(keptLock), Lock, "flush (program.py:"},
		{program(idleWorkers), Nothing, ""},
		{
			`{duration: 1s, threads: [{steps: [{tasks: 2, steps: [{repeat: forever, steps: [sleep: 50ms, python: 30ms]}]}]}]}`,
			StalledLoop, "python",
		},
		{
			`{python: 3.14t, cores: 8, duration: 20ms, threads: [{count: 8, steps: [{repeat: forever, steps: [
				{reference: config, steps: [python: 40ns]}]}]}]}`, Sharing, "reference config",
		},
	} {
		run := spectest.Run(t, c.experiment)
		end := run.Events[len(run.Events)-1].At
		for _, window := range [][2]trace.Time{{0, 0}, {0, end / 2}, {end / 3, 2 * end / 3}, {end / 2, end}} {
			v, site := examine(t, run, window[0], window[1]).Verdict, ""
			if v.Site != nil {
				site = Name(*v.Site)
			}
			if v.Cause != c.cause || !strings.Contains(site, c.site) {
				t.Errorf("in %v, want %s at %s; got %s at %s:\n%s", window, c.cause, c.site, v.Cause, site, english(v))
			}
		}
	}
}

func TestJobsAreCountedByHandler(t *testing.T) {
	d := examine(t, spectest.Run(t, program(idleWorkers)), 0, 0)
	for _, h := range d.Handlers {
		if h.Function != nil && h.Function.Function == "handle" {
			if h.Latency.Count < 49 || h.Latency.Count > 50 || h.Slowest.Split.Blocked < 0.005 || *h.Latency.Max > 0.006 {
				t.Errorf("%d jobs, the slowest %+v", h.Latency.Count, h.Slowest)
			}
			return
		}
	}
	t.Errorf("no job is handle's: %+v", d.Handlers)
}

func TestMissedDeadlinesAndUnservedRequestsAreNoAllClear(t *testing.T) {
	const service = `{duration: 1s, arrivals: [{queue: q, rate: 100, deadline: 5ms}],
		threads: [{name: w, count: 1, steps: [{repeat: forever, steps: [{get: q, steps: [%s]}]}]}]}`
	for step, want := range map[string]string{"python: 20ms": "were never started", "python: 6ms": "missed their deadline"} {
		v := examine(t, spectest.Run(t, fmt.Sprintf(service, step)), 0, 0).Verdict
		if v.Cause == Nothing || !strings.Contains(english(v), want) {
			t.Errorf("with %s:\n%s", step, english(v))
		}
	}
}

func TestAServerThatIsBusyFromTheStartIsJudged(t *testing.T) {
	text := `{"origin": "measured", "probe": 2, "cores": 1, "interpreters": [{"protocol": "timed"}],
		"threads": [{"name": "main", "main": true}], "stacks": [{"caller": -1}, {"caller": 0, "function": 1}],
		"functions": [{"name": "serve", "file": "app.py"}, {"name": "query", "file": "app.py"}]}
		0s main start
		0s main request
		0s main acquire
		0s main cpu-time value=1000
`
	for at := 0; at < 1000; at += 20 {
		times := strings.NewReplacer("T0", fmt.Sprint(at, "ms"), "T1", fmt.Sprint(at+1, "ms"), "T2", fmt.Sprint(at+19, "ms"))
		text += times.Replace(`T0 main at-site
		T0 main release io
		T0 main step io object=-1
		T0 main await connection value=-1
		T0 main request
		T0 main acquire
		T1 main at-site object=1
		T1 main release sleep
		T1 main step sleep object=-1
		T2 main request
		T2 main acquire
`)
	}
	if v := examine(t, tracetest.Written(t, text+"1s - end finished"), 0, 0).Verdict; v.Cause != FullPool {
		t.Error(english(v))
	}
}

func TestWaitingForThreadsAtExitStallsNoLoop(t *testing.T) {
	const exits = `{"origin": "measured", "probe": 2, "cores": 1, "interpreters": [{"protocol": "timed"}],
		"threads": [{"name": "main", "main": true}], "stacks": [{"caller": -1}, {"caller": -1, "function": 1}],
		"functions": [{"name": "<module>", "file": "app.py"}, {"name": "%s", "file": "threading.py", "library": true}]}
		0s main start
		0s main at-site
		0s main step io object=-1
		0s main await events value=-1
		10ms main request
		10ms main acquire
		11ms main cpu-time value=1000000
		11ms main at-site object=1
		11ms main release sleep
		11ms main step sleep object=-1
		900ms main request
		900ms main acquire
		900ms - end finished`
	for root, want := range map[string]Cause{"_shutdown": Nothing, "greenlet": StalledLoop} {
		if v := examine(t, tracetest.Written(t, fmt.Sprintf(exits, root)), 0, 0).Verdict; v.Cause != want {
			t.Errorf("in %s:\n%s", root, english(v))
		}
	}
}
