package model_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

var pin = flag.Bool("pin", false, "write the checksums of a new model.Version")

// A frozen experiment is a line of testdata/frozen.tsv, which may only grow.
type frozen struct {
	name       string
	experiment *spec.Experiment
}

func readFrozen(t *testing.T) []frozen {
	text, err := os.ReadFile("testdata/frozen.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var all []frozen
	for line := range strings.Lines(string(text)) {
		name, experiment, _ := strings.Cut(line, "\t")
		all = append(all, frozen{name, spectest.Parse(t, experiment)})
	}
	return all
}

type checksumSink struct{ trace.Checksum }

func (*checksumSink) Describe(*trace.Meta) {}

func (s *checksumSink) Write(events []trace.Event) error {
	s.Add(events)
	return nil
}

func checksum(t *testing.T, e *spec.Experiment) string {
	var sink checksumSink
	if err := model.Run(context.Background(), e, model.Options{}, &sink); err != nil {
		t.Fatal(err)
	}
	return sink.String()
}

func TestTracesAreThoseOfThisVersion(t *testing.T) {
	var got []string
	for _, f := range readFrozen(t) {
		got = append(got, f.name+"\t"+checksum(t, f.experiment)+"\n")
	}
	path := fmt.Sprintf("testdata/checksums-%d.tsv", model.Version)
	text, err := os.ReadFile(path)
	if os.IsNotExist(err) && *pin {
		text = []byte(strings.Join(got, ""))
		err = os.WriteFile(path, text, 0o666)
	}
	if err != nil {
		t.Fatalf("%v; for a new version, run: go test ./sim/model -run TracesAreThose -pin", err)
	}
	pinned := slices.Collect(strings.Lines(string(text)))
	changed := slices.DeleteFunc(slices.Clone(got), func(line string) bool { return slices.Contains(pinned, line) })
	if len(changed) > 0 || len(got) != len(pinned) {
		t.Errorf("%d of %d traces differ from model %d. If that is meant, raise model.Version, pin it, "+
			"and say so in the changelog.\n%s", len(changed), len(pinned), model.Version, strings.Join(changed, ""))
	}
}

func TestEveryCostShowsInAFrozenTrace(t *testing.T) {
	all := readFrozen(t)
	for _, machine := range []string{"linux", "mac-2009"} {
		for i, name := range spec.CostNames() {
			shows := slices.ContainsFunc(all, func(f frozen) bool {
				if _, replaced := f.experiment.Costs[name]; replaced || f.experiment.Machine != machine {
					return false
				}
				profile := f.experiment.MachineProfile()
				cost := *profile.Costs()[i].Value
				changed := *f.experiment
				changed.Costs = map[string]spec.Duration{name: cost + cost/10 + 1}
				maps.Copy(changed.Costs, f.experiment.Costs)
				return checksum(t, &changed) != checksum(t, f.experiment)
			})
			if !shows {
				t.Errorf("%s could change on %s unnoticed: add an experiment to frozen.tsv", name, machine)
			}
		}
	}
}

func TestEveryInterpreterIsFrozen(t *testing.T) {
	all := readFrozen(t)
	for _, profile := range spec.Profiles() {
		if !slices.ContainsFunc(all, func(f frozen) bool { return f.experiment.Profile() == profile }) {
			t.Errorf("%s has no experiment in frozen.tsv", profile)
		}
	}
}
