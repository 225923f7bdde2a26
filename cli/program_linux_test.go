package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
)

func TestOnlyANamedFileReachesARealInterpreter(t *testing.T) {
	python := spectest.Python(t, "3.13")
	mark := filepath.Join(t.TempDir(), "mark")
	program := fmt.Sprintf("import os\nos.mkdir(%q)\n", mark)
	quoted, _ := json.Marshal(program)
	experiment := fmt.Sprintf(`{"program": %s}`, quoted)
	file := fileWith(t, "marks.py", program)
	link := strings.TrimSpace(gilscope(t, "link", file).stdout)
	const refusal = "a real interpreter runs only"

	real := []string{"run", "--engine", "cpython", "--python-bin", python}
	for _, input := range [][]string{
		{link}, {link + "&a=marks.py"}, {"-"}, {fileWith(t, "a.yaml", experiment)}, {fileWith(t, "a.txt", program)},
		{fileWith(t, "plain.py", "pass"), "--set", "program=" + string(quoted)},
		{"countdown", "--set", "threads=", "--set", "program=" + string(quoted)},
	} {
		got := gilscopeReading(t, program, append(real, input...)...)
		if got.code != exitBadInput || !strings.Contains(got.stderr, refusal) {
			t.Errorf("%.80v: %+v", input, got)
		}
	}
	url := startGilscope(t, "serve", "--listen", "0", "--python-bin", python).lastWord(t)
	_, answer := post(t, url+"/api/runs?engine=cpython", experiment)
	if !strings.Contains(answer, refusal) {
		t.Errorf("the server answers %s", answer)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Fatal("the program has run")
	}

	got := gilscope(t, append(real, file)...)
	if _, err := os.Stat(mark); err != nil {
		t.Errorf("the file itself did not run: %+v", got)
	}
}

func TestARealProgramFollowsTheSettings(t *testing.T) {
	real := []string{"--engine", "cpython", "--python-bin", spectest.Python(t, "3.13")}
	file := fileWith(t, "a.py", "import os, sys\nprint(len(os.sched_getaffinity(0)), sys.getswitchinterval(), __name__)\nsys.exit(3)")
	s := summaryOf(t, append(real, "--set", "cores=1", "--set", "switch_interval=2ms", file)...)
	if s.Origin != "measured" || *s.Stdout != "1 0.002 __main__\n" || s.ExitCode == nil || *s.ExitCode != 3 {
		t.Errorf("a %s run printed %q and %q", s.Origin, *s.Stdout, *s.Stderr)
	}
	s = summaryOf(t, append(real, "--set", "duration=2s", fileWith(t, "a.py", "import time\ntime.sleep(600)"))...)
	if s.Ending != "time-up" || s.ExitCode != nil {
		t.Errorf("a program with a duration ended as %s", s.Ending)
	}
	// On a slow machine the limit may come before Python has started, and then the error names it.
	got := gilscope(t, append([]string{"run", "--max-time", "1s", fileWith(t, "a.py", "import time\ntime.sleep(600)")}, real...)...)
	if !strings.Contains(got.stderr, "the limit of 1s") {
		t.Errorf("a program past --max-time gives %+v", got)
	}
}
