package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"gilscope/internal/polltest"
	"gilscope/server/wire"
	"gilscope/sim/challenge"
	"gilscope/sim/explore"
)

// countless has more schedules than any budget.
const countless = `import threading
log = []
def work(name):
    for i in range(2000):
        log.append(name)
for name in "abcd":
    threading.Thread(target=work, args=[name]).start()
`

// These have the fields that the tests read. A client cannot decode a message into words.Message.
type (
	explored struct {
		Index  int
		Done   bool
		Report struct {
			Complete bool
			Outcomes []struct {
				Ending explore.Ending
				Link   string
			}
		}
		Problem *struct{ Message string }
	}
	ruled struct{ Ruling *struct{ Met bool } }
)

func jsonOf(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func exploring(program, more string) string {
	return `{"explore": {"experiment": {"program": ` + jsonOf(program) + `}` + more + `}}`
}

// lastReports reads an exploration to its end.
func (s *socket) lastReports() (reports map[int]explored, last message) {
	s.Helper()
	reports = map[int]explored{}
	for _, last = range s.until("explore-done") {
		if last.Type == "explored" {
			news := bodyOf[explored](s, last)
			reports[news.Index] = news
		}
	}
	return reports, last
}

func TestExploringSetsVersionsSideBySide(t *testing.T) {
	site := serve(t)
	c, _ := challenge.Find("one-line")
	reports, _ := site.dial("ws", exploring(string(c.Experiment.Program), `, "versions": ["3.9", "3.10"]`)).lastReports()
	for i, want := range []explore.Ending{explore.Raised, explore.Finished} {
		got := reports[i]
		if !got.Done || !got.Report.Complete || got.Report.Outcomes[0].Ending != want {
			t.Fatalf("search %d: got %+v, want %s first", i, got, want)
		}
	}
	opened := fetch[wire.Parsed](site, "api/link", reports[0].Report.Outcomes[0].Link)
	run := fetch[wire.Run](site, "api/runs", opened.YAML)
	if !strings.Contains(jsonOf(run.Summary), "only 1 counted") || !run.Meta.Console.Chosen {
		t.Errorf("the link gave %s", jsonOf(run))
	}
}

func TestAVersionThatCannotRunAProgramLeavesTheOthers(t *testing.T) {
	program := "from concurrent.futures import InterpreterPoolExecutor\n"
	reports, _ := serve(t).dial("ws", exploring(program, `, "versions": ["3.9", "3.14"]`)).lastReports()
	if old := reports[0]; old.Problem == nil && old.Report.Outcomes[0].Ending != explore.Raised {
		t.Errorf("3.9 gave %+v", old)
	}
	if got := reports[1]; got.Problem != nil || got.Report.Outcomes[0].Ending != explore.Finished {
		t.Errorf("3.14 gave %+v", got)
	}
}

func TestBadExplorationsAreRefused(t *testing.T) {
	site := serve(t)
	for request, cause := range map[string]string{
		`{"explore": {"experiment": ` + countdown + `}}`:  "only a Python program",
		exploring("pass", `, "versions": ["9.9"]`):        "9.9",
		exploring("pass", `, "challenge": "lose-update"`): "the test has been changed",
	} {
		site.dial("ws", request).awaitError(wire.BadInput, cause)
	}
	site.dial("ws", exploring("pass", `, "versions": `+jsonOf(make([]string, 9)))).awaitError(wire.TooLarge, "8 versions")
	site.dial("ws", exploring("pass", `, "challenge": "none"`)).awaitError(wire.NotFound, "lose-update")
	site.refuses(http.StatusNotFound, "lose-update", "api/challenges/none", "")
	site.refuses(http.StatusBadRequest, "only a Python program", "api/position", countdown)
	site.refuses(http.StatusBadRequest, "schedule", "api/position", `{"program": "pass", "schedule": "first"}`)
}

func TestAnExplorationIsLimitedAndStops(t *testing.T) {
	site := serve(t, shared, func(c *Config) { c.Limits.Sweeps = 1 })
	first := site.dial("ws", exploring(countless, ""))
	polltest.Until(t, "a search is under way", func() bool { return site.sweeps.count() == 1 })
	site.dial("ws", exploring("pass", "")).awaitError(wire.Busy, "searches at once")
	first.send("{}")
	polltest.Until(t, "it has given all back", func() bool { return site.sweeps.count() == 0 && site.runs.Usage().Bytes == 0 })
}

func TestSearchesUseNoMoreCoresThanMemoryAllows(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.Runs.Bytes = explore.MaxMemory * 3 / 2 })
	program := strings.Replace(countless, "import threading", "import threading\nsum(range(3_000_000))", 1)
	socket := site.dial("ws", exploring(program, `, "versions": ["3.9", "3.13", "3.14t"]`))
	for begun := map[int]bool{}; len(begun) < 3; {
		got := bodyOf[explored](socket, socket.await("explored"))
		if got.Problem != nil {
			t.Fatal(got.Problem.Message)
		}
		begun[got.Index] = true
	}
}

func TestAnExplorationEndsAtTheServersTimeLimit(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.Runs.Run.Time = 1 })
	reports, _ := site.dial("ws", exploring(countless, "")).lastReports()
	if got := reports[0]; got.Report.Complete || got.Problem == nil || !strings.Contains(got.Problem.Message, "limit") {
		t.Errorf("got %+v", got)
	}
}

func TestAChallengeIsJudgedInBothStages(t *testing.T) {
	site := serve(t)
	c, _ := challenge.Find("lose-update")
	given := fetch[map[string]json.RawMessage](site, "api/challenges/Lose-Update", "")
	if all := jsonOf(given); strings.Contains(all, "threading.Lock()\\n") || strings.Contains(all, "152") {
		t.Errorf("the solution or the second test was sent: %s", all)
	}
	broken := string(c.Experiment.Program)
	reports, last := site.dial("ws", exploring(broken, `, "challenge": "lose-update"`)).lastReports()
	if bodyOf[ruled](t, last).Ruling.Met {
		t.Error("the original passes as a mend")
	}
	failing := fetch[wire.Parsed](site, "api/link", reports[0].Report.Outcomes[0].Link)
	if !fetch[ruled](site, "api/position?challenge=lose-update", failing.YAML).Ruling.Met {
		t.Error("a failing schedule does not break it")
	}
	if fetch[ruled](site, "api/position?challenge=lose-update", string(given["experiment"])).Ruling != nil {
		t.Error("there is a ruling before the end")
	}
	_, last = site.dial("ws", exploring(strings.Replace(broken, c.Code, c.Solution, 1), `, "challenge": "lose-update"`)).lastReports()
	if !bodyOf[ruled](t, last).Ruling.Met {
		t.Errorf("the solution got %s", last.raw)
	}
}
