package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"gilscope/sim/lesson"
	"gilscope/sim/spec/spectest"
)

func TestALessonTakesSettingsOfEitherForm(t *testing.T) {
	if s := summaryOf(t, "countdown", "--set", "THREADS=3"); len(s.Threads) != 4 || s.Stdout == nil {
		t.Errorf("the program has the threads %+v", s.Threads)
	}
	if s := summaryOf(t, "countdown", "--set", "cores=1", "--set", "threads.worker.count=3"); len(s.Threads) != 3 || s.Stdout != nil {
		t.Errorf("the steps have the threads %+v", s.Threads)
	}
	for _, axis := range []string{"THREADS=1,2", "worker.count=1,2"} {
		if got := gilscope(t, "sweep", "countdown", "--set", "cores=1", "--vary", axis); got.code != 0 || !strings.Contains(got.stdout, "\n2,") {
			t.Errorf("a sweep of %s gives %+v", axis, got)
		}
	}
	if s := summaryOf(t, "--engine", "host", "io-threads"); s.Engine != "host" || len(s.Threads) != 4 {
		t.Errorf("the host engine gives %+v", s)
	}
}

func TestALessonsOwnProgramRunsForReal(t *testing.T) {
	python := spectest.Python(t, "3.13")
	real := []string{"run", "--engine", "cpython", "--python-bin", python}
	got := gilscope(t, append(real, "gil-and-lock/locked", "--set", "THREADS=2")...)
	if !strings.Contains(got.stdout+got.stderr, "printed: 98") {
		t.Errorf("got %+v", got)
	}

	const refusal = "a real interpreter runs only"
	changed := strings.TrimSpace(gilscope(t, "link", "gil-and-lock", "--set", "THREADS=2").stdout)
	if got := gilscope(t, append(real, changed)...); !strings.Contains(got.stderr, refusal) {
		t.Errorf("a link with another constant gives %+v", got)
	}
	if got := gilscope(t, append(real, fileWith(t, "a.py", "N = 1"), "--set", "N=2")...); !strings.Contains(got.stderr, "edit the file") {
		t.Errorf("a file with another constant gives %+v", got)
	}

	url := startGilscope(t, "serve", "--listen", "0", "--python-bin", python).lastWord(t)
	l, _ := lesson.Find("gil-and-lock")
	own := string(l.Experiment().Program)
	for program, want := range map[string]string{
		own: "printed: 99", own + "pass\n": refusal, strings.Replace(own, "THREADS = 3", "THREADS = 4", 1): refusal,
	} {
		body, _ := json.Marshal(map[string]string{"program": program})
		if _, answer := post(t, url+"/api/runs?engine=cpython", string(body)); !strings.Contains(answer, want) {
			t.Errorf("for %q the server answers %.600s", want, answer)
		}
	}
}
