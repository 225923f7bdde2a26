package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gilscope/sim/predict/remedy"
)

func convoyTrace(t *testing.T, duration string) string {
	t.Helper()
	experiment := fileWith(t, "convoy.yaml", "duration: "+duration+
		"\nthreads: [{name: hog, steps: [python: forever]}, {name: server, steps: [{repeat: forever, steps: [io: 1ms]}]}]")
	if got := gilscope(t, "run", "-o", experiment+".gil", experiment); got.code != exitDone {
		t.Fatal(got.stderr)
	}
	return experiment + ".gil"
}

func TestDeriveWritesAnExperimentThatRunsWithOrWithoutAFix(t *testing.T) {
	t.Parallel()
	recording, out := convoyTrace(t, "500ms"), filepath.Join(t.TempDir(), "derived.yaml")
	loops := func(flags ...string) int64 {
		got := gilscope(t, append([]string{"derive", "-o", out, recording}, flags...)...)
		if got.code != exitDone || !strings.Contains(got.stdout, "1. Run hog in processes") {
			t.Fatalf("got %+v", got)
		}
		return *summaryOf(t, out).Threads[1].Loops
	}
	plain, shorter, best := loops(), loops("--fix", "interval=1ms"), loops("--fix", "1")
	if plain < 75 || shorter < 2*plain || best < 5*plain {
		t.Errorf("the server loops %d times, then %d and %d", plain, shorter, best)
	}
	report := printed[struct {
		WhatIf remedy.Advice `json:"what_if"`
	}](t, "report", "--json", recording)
	if !report.WhatIf.Match.Good || report.WhatIf.Fixes[0].ID != "process=hog" {
		t.Errorf("the report has %+v", report.WhatIf.Match)
	}
}

func TestDeriveRefusesWithTheReasonAndWritesNothing(t *testing.T) {
	t.Parallel()
	recording, out := convoyTrace(t, "500ms"), filepath.Join(t.TempDir(), "derived.yaml")
	for reason, args := range map[string][]string{
		"too short":      {convoyTrace(t, "50ms")},
		"no such thread": {"--for", "nobody", recording},
		"no fix":         {"--fix", "0", recording},
		"work for 50 ms": {"--from", "100ms", "--to", "150ms", recording},
		"overwrite":      {"-o", recording, recording},
	} {
		got := gilscope(t, append([]string{"derive", "-o", out}, args...)...)
		if _, err := os.Stat(out); got.code != exitBadInput || !strings.Contains(got.stderr, reason) || err == nil {
			t.Errorf("wanted %q, but got %+v", reason, got)
		}
	}
}

func TestATemplatePrintsAndRunsByItsID(t *testing.T) {
	t.Parallel()
	saved := fileWith(t, "mine.yaml", gilscope(t, "template", "heartbeat").stdout)
	if byID := summaryOf(t, "heartbeat"); byID.Checksum != summaryOf(t, saved).Checksum || *byID.Series[0].Missed == 0 {
		t.Errorf("got %+v", byID.Series)
	}
}

func TestARubyTraceGetsNoAdviceAboutPython(t *testing.T) {
	t.Parallel()
	// One thread keeps the lock for a long time, two take turns, or one has it alone.
	for _, slices := range [][]int{{2000, 1}, {100, 100}, {100}} {
		var events []string
		add := func(thread, ms int, state string) {
			events = append(events, fmt.Sprintf(`{"ph": "B", "pid": 7, "tid": %d, "ts": %d000, "name": %q}`, thread, ms, state))
		}
		for thread := range slices {
			add(thread, 1, "wants_gvl")
		}
		for turn, now := 0, 2; turn < 20; turn++ {
			thread := turn % len(slices)
			add(thread, now, "running")
			now += slices[thread]
			add(thread, now, "wants_gvl")
			now++
		}
		file := fileWith(t, "ruby.json", "["+strings.Join(events, ",")+"]")
		exported := filepath.Join(t.TempDir(), "exported.json")
		gilscope(t, "export", "-o", exported, file)
		for _, file := range []string{file, exported} {
			for _, language := range []string{"en", "zh"} {
				got := gilscope(t, "report", "--language", language, file)
				if got.code != exitDone || regexp.MustCompile(`Python|gilscope record|×`).MatchString(got.stdout) {
					t.Errorf("got %s%s", got.stdout, got.stderr)
				}
			}
			if got := gilscope(t, "derive", file); got.code != exitBadInput || !strings.Contains(got.stderr, "of Ruby") {
				t.Errorf("got %+v", got)
			}
		}
	}
}
