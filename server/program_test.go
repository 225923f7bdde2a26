package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/tile"
)

func programJSON(python, text string) string {
	quoted, _ := json.Marshal(text)
	return fmt.Sprintf(`{"python": %q, "program": %s}`, python, quoted)
}

// latecomers makes its threads, its lock and its output long after the first events.
var latecomers = programJSON("2.7", `import threading
def count(n):
    while n > 0:
        n -= 1
    with lock:
        print(threading.current_thread().name)
for round in range(3):
    lock = threading.Lock()
    threads = [threading.Thread(target=count, args=(600000,)) for _ in range(2)]
    for t in threads: t.start()
    for t in threads: t.join()
`)

func TestAProgramsRunGrowsItsDescription(t *testing.T) {
	site := serve(t)
	checkWhole(t, site.dial("ws", `{"run": `+latecomers+`}`).until("done"), spectest.Run(t, latecomers))

	messages := site.dial("ws", `{"subscribe": {}, "run": `+latecomers+`}`).until("done")
	layouts := bodiesOf[wire.NewLayout](t, messages)
	last := layouts[len(layouts)-1].Layout
	lanes := map[tile.Kind]int{}
	for _, lane := range last.Lanes {
		lanes[lane.Kind] += max(len(lane.Members), 1)
	}
	if lanes[tile.ThreadLane] != 7 || lanes[tile.LockLane] != 3 || len(last.Meta.Output()) != 6 || last.Meta.Console.ExitCode == nil {
		t.Errorf("the last layout has the lanes %v and the console %+v", lanes, last.Meta.Console)
	}
}

func TestLongOutputIsSentFewTimesAndAtLastWhole(t *testing.T) {
	chatty := programJSON("3.13", "while True:\n  for _ in range(300): pass\n  print('line')")
	messages := serve(t).dial("ws", `{"subscribe": {}, "run": `+chatty+`}`).until("done")
	var sent []int
	for _, m := range bodiesOf[wire.NewLayout](t, messages) {
		lines := len(m.Layout.Meta.Output())
		if n := len(sent); n > 0 && sent[n-1] >= 256 && lines > sent[n-1] && lines < 2*sent[n-1] && !m.Layout.Done {
			t.Errorf("%d lines follow %v", lines, sent)
		}
		sent = append(sent, lines)
	}
	started := bodiesOf[wire.Started](t, messages)
	if sent[len(sent)-1] != spec.MaxOutputLines || len(started[len(started)-1].Run.Meta.Output()) != spec.MaxOutputLines {
		t.Errorf("the layouts have %v lines", sent)
	}
}

func TestEveryRouteTakesAProgram(t *testing.T) {
	site := serve(t)
	parsed := fetch[wire.Parsed](site, "api/parse", latecomers)
	if opened := fetch[wire.Parsed](site, "api/link", parsed.Fragment); opened.Experiment.Program != parsed.Experiment.Program {
		t.Errorf("a link gives %q", opened.Experiment.Program)
	}
	run := fetch[wire.Run](site, "api/runs", latecomers).URL
	for part, want := range map[string]string{
		"": `"exit_code":0`, "/summary": "Thread-6", "/layout": "Thread-6 (count)",
		"/tiles/20/0?lanes=thread:6,lock:2": "thread:6", "/baseline": "{}",
		"/moment?t_ns=2000000": "program.py", "/step?t_ns=5&by=event&dir=forward": "t_ns", "/diagnosis": "program.py",
		"/export/svg": "<svg", "/export/html": "<html", "/export/csv": "print", "/export/chrome": "Thread-6",
		"/what-if": "too short",
	} {
		if answer := site.ask(run+part, ""); answer.status != http.StatusOK || !strings.Contains(answer.body, want) {
			t.Errorf("%s: %d %.300s", part, answer.status, answer.body)
		}
	}
	site.dial("ws", `{"sweep": {"experiment": `+latecomers+`, "axes": [{"setting": "cores", "values": ["1", "2"]}]}}`).skipTo("point")
}

func TestASyntaxErrorIsToldBeforeAnyRun(t *testing.T) {
	site, broken := serve(t), programJSON("3.13", "x = 1\nif x\n")
	for path, body := range map[string]string{"api/parse": broken, "api/yaml": `{"experiment": ` + broken + `}`} {
		var problem wire.Problem
		err := json.Unmarshal([]byte(site.ask(path, body).body), &problem)
		if err != nil || !problem.InProgram || problem.Line != 2 || problem.Column != 5 || path == "api/yaml" && problem.YAML == "" {
			t.Errorf("%s gives %+v", path, problem)
		}
	}
}

func TestARefusalHasItsLine(t *testing.T) {
	socket := serve(t).dial("ws", `{"view": {}, "run": `+programJSON("3.13", "print(1)\ngetattr(__import__('os'), 'fork' + 'pty')")+`}`)
	messages := socket.until("error")
	problem := bodyOf[wire.Problem](t, messages[len(messages)-1])
	if problem.Code != wire.BadInput || !problem.InProgram || problem.Line != 2 {
		t.Errorf("got %+v", problem)
	}
}

func TestNoRequestGivesAProgramToARealEngine(t *testing.T) {
	var started atomic.Int32
	site := serve(t, withRealEngine(&started))
	site.dial("ws", `{`+asPresenter+`, "engine": "real", "run": `+latecomers+`}`).awaitError(wire.BadInput, "command line")
	site.refuses(http.StatusBadRequest, "command line", "api/runs?engine=real", latecomers, "Authorization", "Bearer "+secret)
	if started.Load() != 0 {
		t.Error("a real engine was started")
	}
}

func TestAProgramsObjectsCountAsTheRunsMemory(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits = LimitsWithin(256 << 20) })
	growing := programJSON("3.13", "kept = []\nwhile True: kept.append('x' * 100000 + str(len(kept)))")
	messages := site.dial("ws", `{"view": {}, "run": `+growing+`}`).until("done")
	if done := messages[len(messages)-1]; !done.Summary.Partial || !strings.Contains(string(done.raw), "memory for one run") {
		t.Errorf("got %s", done.raw)
	}
}

// Each of these would keep its core for ever, if it did not give way: in a loop, and within one call.
func TestEndlessProgramsDoNotDelayThePresenter(t *testing.T) {
	site := serve(t, shared)
	for i := range 2 * runtime.GOMAXPROCS(0) {
		text := [...]string{"n = %d\nwhile True: n += 1", "sum(x for x in range(%d, 10**15))"}[i%2]
		site.dial("ws", `{"view": {}, "run": `+programJSON("3.13", fmt.Sprintf(text, i))+`}`).await("run")
	}
	site.dial("ws", `{`+asPresenter+`, "view": {}, "run": `+countdown+`}`).await("done")
	if running := site.runs.Usage().Running; running < 2*runtime.GOMAXPROCS(0) {
		t.Errorf("the presenter's run was done only when no more than %d others were left", running)
	}
}

// BenchmarkFirstPicture times an edit of a long program, from the request to the first tile.
func BenchmarkFirstPicture(b *testing.B) {
	const request = `{"tag": "%d", "credit": 100, "run": %s,
		"subscribe": {"views": [{"from_ns": 0, "to_ns": 100000000, "level": 17, "lanes": ["gil:0"]}]}}`
	const countdown = "import threading\ndef count(n):\n  while n > 0: n -= 1\nfor _ in range(2):\n" +
		"  threading.Thread(target=count, args=(50_000_000 + %d,)).start()"
	for _, python := range []string{"2.7", "3.13", "3.14t"} {
		b.Run(python, func(b *testing.B) {
			socket := serve(b).dial("ws", "")
			for edit := 0; b.Loop(); edit++ {
				socket.send(fmt.Sprintf(request, edit, programJSON(python, fmt.Sprintf(countdown, edit))))
				for m := socket.next(); m.Type != "tile" || m.Tag != strconv.Itoa(edit); {
					m = socket.next()
				}
			}
		})
	}
}
