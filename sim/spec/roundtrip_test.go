package spec_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func wantSame(t testing.TB, what string, got, want *spec.Experiment) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s gave\n%s\nwant\n%s", what, got.YAML(), want.YAML())
	}
}

// wantRoundTrips sends an experiment through every form in which it leaves the process.
func wantRoundTrips(t testing.TB, e *spec.Experiment) {
	t.Helper()
	wantSame(t, "YAML", spectest.Parse(t, string(e.YAML())), e)
	text, err := json.Marshal(e)
	if err != nil {
		t.Fatal(err)
	}
	wantSame(t, "JSON", spectest.Parse(t, string(text)), e)
	fragment, err := spec.Link{Experiment: e, Model: 3}.Fragment()
	if err != nil {
		t.Fatal(err)
	}
	link, err := spec.ParseLink("http://localhost:8080/#" + fragment + "&t=0,100")
	if err != nil || link.Model != 3 {
		t.Fatalf("ParseLink(%s) = model %d, %v", fragment, link.Model, err)
	}
	wantSame(t, "the link", link.Experiment, e)
}

func TestRandomExperimentsRoundTrip(t *testing.T) {
	for seed := range int64(150) {
		wantRoundTrips(t, spectest.Random(seed))
	}
}

func TestNamesThatLookLikeYAMLRoundTrip(t *testing.T) {
	for _, name := range []string{
		"null", "~", "<<", "true", "1e3", "3.10", "a: b", "- x", "#", "*a", `"'\`, "</script>&", "😀", "\u200b", "2001-01-01",
	} {
		quoted, err := json.Marshal(name)
		if err != nil {
			t.Fatal(err)
		}
		e := spectest.Parse(t, strings.ReplaceAll("{counters: {N: 1}, threads: [{name: N, steps: [increment: N]}]}", "N", string(quoted)))
		if e.Threads[0].Name != name {
			t.Errorf("%q became %q", name, e.Threads[0].Name)
		}
		wantRoundTrips(t, e)
	}
}

func TestRandomCoversEveryStepAndProfile(t *testing.T) {
	seen := map[string]bool{}
	for seed := range int64(200) {
		e := spectest.Random(seed)
		seen[e.Python] = true
		e.Walk(func(_ string, _ *spec.Thread, step *spec.Step) {
			kind, _ := step.Kind()
			seen[string(kind)] = true
		})
	}
	for _, info := range spec.StepKinds {
		if !seen[string(info.Kind)] {
			t.Errorf("no %s step", info.Kind)
		}
	}
	for _, profile := range spec.Profiles() {
		if !seen[string(profile)] {
			t.Errorf("no experiment on %s", profile)
		}
	}
}

// wantSound is the property of every way in: a placed fault, or an experiment that round-trips.
func wantSound(t *testing.T, e *spec.Experiment, err error) {
	t.Helper()
	if err != nil {
		wantFault(t, "the input", err, "")
	} else {
		wantRoundTrips(t, e)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add(fixture(f, "format-1.yaml"))
	f.Add("threads: [&a {process: p, steps: [&b {bytecode: x += 1}, *b]}, {<<: *a}]")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := spec.Parse([]byte(text))
		wantSound(t, e, err)
	})
}

func FuzzParseLink(f *testing.F) {
	f.Add(fixture(f, "format-1.link"))
	f.Fuzz(func(t *testing.T, address string) {
		link, err := spec.ParseLink(address)
		wantSound(t, link.Experiment, err)
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("threads.*.steps=[&a {io: 1ms}, *a]", "threads[1].steps.0.io=2ms")
	f.Add("counters.n=3", "threads.hog={name: x, process: true, steps: [bytecode: n=1]}")
	f.Fuzz(func(t *testing.T, first, second string) {
		e, err := spectest.Parse(t, pair).With(first, second)
		wantSound(t, e, err)
	})
}
