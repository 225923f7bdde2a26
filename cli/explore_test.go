package cli

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

const increments = `import threading
n = 0
def add():
    global n
    for _ in range(2):
        n += 1
threads = [threading.Thread(target=add) for _ in range(2)]
for t in threads: t.start()
for t in threads: t.join()
print(n)
`

func TestExploreSetsTheVersionsSideBySide(t *testing.T) {
	got := gilscope(t, "explore", fileWith(t, "n.py", increments))
	for _, want := range []string{
		`Outcome +2.7 +3.9 +3.13 +3.14t`, `prints 4 +yes +yes +yes +yes`, `prints 2 +yes +yes +no +yes`,
		`read n on line 6 and was stopped`, `http://localhost:8080/#f=1`, `Python 3.13: Every schedule was tried`,
	} {
		if !regexp.MustCompile(want).MatchString(got.stdout) {
			t.Errorf("%s is missing from %+v", want, got)
		}
	}
	if got = gilscope(t, "explore", "--max-schedules", "3", fileWith(t, "n.py", increments)); !strings.Contains(got.stdout, "not seen") ||
		strings.Contains(got.stdout, "Every schedule") {
		t.Errorf("a search that was cut short says %s", got.stdout)
	}
}

func TestEachOutcomesLinkRuns(t *testing.T) {
	var report struct {
		Python    string
		Complete  bool
		Schedules int
		Outcomes  []struct{ Stdout, Ending, Exception, Link, Story string }
	}
	got := gilscope(t, "explore", "--json", "--set", "python=3.9", fileWith(t, "n.py", increments))
	err := json.Unmarshal([]byte(got.stdout), &report)
	if err != nil || report.Python != "3.9" || !report.Complete || report.Schedules < 3 || len(report.Outcomes) != 3 {
		t.Fatalf("%v: %+v", err, got)
	}
	for _, o := range report.Outcomes {
		if s := summaryOf(t, o.Link); *s.Stdout != o.Stdout || o.Ending != "finished" {
			t.Errorf("the link of %+v prints %q", o, *s.Stdout)
		}
	}
}

func TestExploreChecksHomework(t *testing.T) {
	file := fileWith(t, "n.py", increments+"assert n == 4\n")
	for args, want := range map[string]int{
		"--check": exitDone, "--check --set python=3.9": exitCheckFailed, "--check --versions 3.13,3.14t": exitCheckFailed,
		"--check --max-schedules 2": exitIncomplete, "--set python=3.9": exitDone,
		"--max-schedules 0": exitBadInput, "--versions 4.5": exitBadInput,
	} {
		if got := gilscope(t, append([]string{"explore", file}, strings.Fields(args)...)...); got.code != want {
			t.Errorf("%s: %+v", args, got)
		}
	}
	if got := gilscope(t, "explore", fileWith(t, "a.yaml", "threads: [{name: a, steps: [python: 1ms]}]")); got.code != exitBadInput ||
		!strings.Contains(got.stderr, "only a Python program") {
		t.Errorf("steps give %+v", got)
	}
}
