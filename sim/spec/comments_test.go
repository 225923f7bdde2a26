package spec_test

import (
	"errors"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

const commented = `# About the file.
python: 2.7 # old
seed: 1 # a default
threads: # two
  # The hog.
  - name: hog
    affinity: [0] # pinned
    steps:
      - countdown: 10 # first
      - countdown: 20 # second
      - {native: 1 ms, gil: releases} # flow
  - name: server # waits
    steps:
      - io: 1ms # gone
`

func TestCommentsFollowTheirSubjects(t *testing.T) {
	edited := []byte(`{python: 3.9, threads: [{name: server, steps: [sleep: 1ms]},
		{name: hog, affinity: [1], steps: [{native: 2ms, gil: releases}, countdown: 20, countdown: 15]}]}`)
	const want = `# About the file.
format: 1
python: "3.9" # old
cores: 2
threads: # two
  - name: server # waits
    steps:
      - sleep: 1ms
  # The hog.
  - name: hog
    affinity: [1] # pinned
    steps:
      - native: 2ms # flow
        gil: releases
      - countdown: 20 # second
      - countdown: 15 # first

# a default
# gone
`
	if _, got, err := spec.Rewrite(edited, []byte(commented)); string(got) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestAFaultyFormIsWrittenAsItWasTyped(t *testing.T) {
	form := []byte(`{"format": 1, "python": "3.10", "machine": "linux", "cores": "4", "threads": [
		{"name": "hog", "count": 1, "priority": "normal", "affinity": ["0"], "steps": [{"io": "15"}, {"lock": "null"}]},
		{"name": "b", "steps": [{"steps": [], "repeat": "forever"}]}], "counters": {"n": 0}, "odd": {"a": 1}}`)
	const want = `# About the file.
format: 1
python: "3.10" # old
cores: 4
counters:
  n: 0
threads: # two
  # The hog.
  - name: hog
    affinity: [0] # pinned
    steps:
      - io: 15
      - lock: "null"
  - name: b # waits
    steps:
      - repeat: forever
        steps: []
odd: {"a": 1}
`
	_, _, err := spec.Rewrite(form, []byte(commented))
	fault, _ := errors.AsType[*spec.Error](err)
	if fault == nil || !strings.HasPrefix(fault.YAML, want) || !strings.Contains(fault.YAML, "# gone") {
		t.Fatalf("got %#v, want the text\n%s", err, want)
	}
	if fault.Line != 12 || fault.Path != "threads[0].steps[0].io" {
		t.Errorf("the fault is placed at %v", fault)
	}
}

func FuzzCommentsNeverChangeTheExperiment(f *testing.F) {
	f.Add(commented)
	f.Add("# not YAML: [")
	f.Add(fixture(f, "format-1.yaml"))
	e := spectest.Parse(f, commented)
	f.Fuzz(func(t *testing.T, earlier string) {
		_, text, err := spec.Rewrite([]byte(commented), []byte(earlier))
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, earlier, spectest.Parse(t, string(text)), e)
	})
}
