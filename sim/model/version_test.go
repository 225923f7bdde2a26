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

var pinPrograms = flag.Bool("pin-programs", false, "write the checksums of the programs in testdata")

// A program's trace also depends on the compiler, the library and the costs of its operations, and its checksum covers what it prints.
func TestProgramsGiveTheSameTracesEverywhere(t *testing.T) {
	var got strings.Builder
	for _, name := range []string{"floats", "race", "workers"} {
		text, err := os.ReadFile("testdata/programs/" + name + ".py")
		if err != nil {
			t.Fatal(err)
		}
		for _, python := range []string{"2.7", "3.9", "3.13", "3.14t"} {
			r := runProgram(t, string(text), "python="+python, "cores=4", "switch_interval=20us")
			if *r.Stderr != "" {
				t.Errorf("%s on %s: %s", name, python, *r.Stderr)
			}
			fmt.Fprintf(&got, "%s\t%s\t%s\n", name, python, r.Checksum)
		}
	}
	path := fmt.Sprintf("testdata/programs/checksums-%d.tsv", model.Version)
	if *pinPrograms {
		if err := os.WriteFile(path, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if pinned, _ := os.ReadFile(path); string(pinned) != got.String() {
		t.Errorf("the traces differ from %s. If that is meant, and those have been released, raise model.Version. "+
			"Then run: go test ./sim/model -run SameTraces -pin-programs\n%s", path, &got)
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
