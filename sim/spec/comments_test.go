package spec_test

import (
	"testing"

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
	edited := spectest.Parse(t, `{python: 3.9, threads: [{name: server, steps: [sleep: 1ms]},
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
	if got := string(edited.YAMLWithCommentsOf([]byte(commented))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func FuzzCommentsNeverChangeTheExperiment(f *testing.F) {
	f.Add(commented)
	f.Add("# not YAML: [")
	f.Add(fixture(f, "format-1.yaml"))
	e := spectest.Parse(f, commented)
	f.Fuzz(func(t *testing.T, earlier string) {
		wantSame(t, earlier, spectest.Parse(t, string(e.YAMLWithCommentsOf([]byte(earlier)))), e)
	})
}
