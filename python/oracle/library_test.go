package oracle

import (
	"fmt"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
)

func summarize(t *testing.T, text string) *analysis.Summary {
	t.Helper()
	s := analysis.Summarize(simulate(t, []byte(text)))
	if s.ExitCode == nil || *s.ExitCode != 0 {
		t.Fatalf("the run is %s: %s", s.Ending, *s.Stderr)
	}
	return s
}

func TestAsyncioCostsWhatTheStepsOfAnEventLoopDo(t *testing.T) {
	const passes = 2000
	program := summarize(t, fmt.Sprintf(`import asyncio
async def main():
    for _ in range(%d):
        await asyncio.sleep(0)
asyncio.run(main())`, passes))
	steps := analysis.Summarize(spectest.Run(t, fmt.Sprintf(
		"threads: [{steps: [{tasks: 1, steps: [{repeat: %d, steps: [{sleep: 0}]}]}]}]", passes)))
	if ratio := program.Wall / steps.Wall; ratio < 0.67 || ratio > 1.5 {
		t.Errorf("the program takes %g s, and the steps %g s", program.Wall, steps.Wall)
	}
	if program.Releases < passes || program.Releases > passes+20 {
		t.Errorf("%d passes released the GIL %d times", passes, program.Releases)
	}
}

func TestEachRecordOfALogReleasesTheGIL(t *testing.T) {
	s := summarize(t, "import logging\nfor n in range(100): logging.warning(n); logging.info(n)")
	if s.Releases < 100 || s.Releases > 210 {
		t.Errorf("100 records released the GIL %d times", s.Releases)
	}
}

func TestOnlyLongInputsAreHashedInParallel(t *testing.T) {
	const text = `import hashlib, threading
def work(data):
    for _ in range(2_000_000 // len(data)):
        hashlib.md5(data)
for _ in range(2):
    threading.Thread(target=work, args=[b"x" * %d]).start()`
	short, long := summarize(t, fmt.Sprintf(text, 2000)), summarize(t, fmt.Sprintf(text, 500_000))
	if *short.CoresBusy > 1.1 || *long.CoresBusy < 1.7 {
		t.Errorf("short inputs keep %g cores busy, and long ones %g", *short.CoresBusy, *long.CoresBusy)
	}
}

func TestProcessTimeKeepsThatOfThreadsWhichHaveEnded(t *testing.T) {
	s := summarize(t, `import threading, time
def work():
    while time.thread_time() < 0.001: pass
for _ in range(3):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
time.sleep(1)
print(0.003 < time.process_time() < 0.005)`)
	if *s.Stdout != "True\n" {
		t.Error("three threads that each computed for 1 ms do not add up to 3 ms")
	}
}

func TestAnExceptionThatNobodyRetrievedIsReported(t *testing.T) {
	s := summarize(t, `import asyncio
async def fail(): raise KeyError("lost")
async def main():
    asyncio.create_task(fail())
    await asyncio.sleep(1)
asyncio.run(main())`)
	if !strings.HasPrefix(*s.Stderr, "Task exception was never retrieved\n") || !strings.HasSuffix(*s.Stderr, "KeyError: 'lost'\n") {
		t.Errorf("stderr is:\n%s", *s.Stderr)
	}
}

func TestAsynciosDebugModeNamesATaskThatBlocks(t *testing.T) {
	s := summarize(t, `import asyncio, time
async def main():
    await asyncio.sleep(1)
    time.sleep(0.25)
asyncio.run(main(), debug=True)`)
	if !strings.HasPrefix(*s.Stderr, "Executing <Task finished name='Task-1'") || !strings.HasSuffix(*s.Stderr, "> took 0.250 seconds\n") {
		t.Errorf("stderr is:\n%s", *s.Stderr)
	}
}

func BenchmarkImport(b *testing.B) {
	for _, module := range []string{"sys", "threading", "concurrent.futures", "logging", "asyncio", "dataclasses", "typing"} {
		b.Run(module, func(b *testing.B) {
			for b.Loop() {
				if _, err := try(b, []byte("import "+module)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAResponseKnowsHowLongItsRequestTook(t *testing.T) {
	s := summarize(t, "import requests\nprint(round(requests.get('x').elapsed.total_seconds(), 1))")
	if *s.Stdout != "0.1\n" {
		t.Errorf("a request of 100 ms took %s", *s.Stdout)
	}
}

func TestTheHeadersAndJSONOfAResponseNeedNoSteps(t *testing.T) {
	s := summarize(t, "import requests\nr = requests.get('x')\nprint(r.headers.get('Server'), r.json()['user'].get('name').upper())")
	if want := "<requests.get.headers.get(), assumed> <requests.get.json.get.upper(), assumed>\n"; *s.Stdout != want {
		t.Errorf("got %q, want %q", *s.Stdout, want)
	}
}
