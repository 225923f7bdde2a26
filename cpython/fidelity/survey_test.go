package fidelity

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"gilscope/sim/spec"
)

// stored returns the measurements behind docs/evidence/fidelity.md, and the costs that were calibrated to them.
func stored(t *testing.T) (Survey, map[string]spec.Duration) {
	t.Helper()
	text, err := os.ReadFile("testdata/survey.yaml")
	if err != nil {
		t.Fatal(err)
	}
	survey, err := ReadSurvey(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	text, err = os.ReadFile("testdata/costs.yaml")
	if err != nil {
		t.Fatal(err)
	}
	costs, err := spec.ParseCosts(text)
	if err != nil {
		t.Fatal(err)
	}
	return survey, costs
}

var update = flag.Bool("update", false, "write testdata/errors.yaml again")

// The bounds are a little above today's errors with one seed. Lower them when the model gets better.
func TestTheModelKeepsCloseToTheStoredMeasurements(t *testing.T) {
	survey, calibrated := stored(t)
	percents := map[string]int{}
	for _, c := range []struct {
		name        string
		sample      Sample
		costs       map[string]spec.Duration
		mean, worst float64
	}{
		{"calibration", survey.Calibration, calibrated, 0.035, 0.40},
		{"held out", survey.HeldOut, calibrated, 0.067, 0.50},
		{"held out, shipped", survey.HeldOut, nil, 0.075, 0.40},
		{"studied", survey.Studied, calibrated, 0.053, 0.45},
		{"lessons", survey.Lessons, calibrated, 0.033, 0.20},
	} {
		table, err := Predictor{Seeds: 1, Costs: c.costs}.Compare(t.Context(), c.sample)
		if err != nil {
			t.Fatal(err)
		}
		if mean, worst, _ := table.Errors(); mean > c.mean || worst > c.worst {
			t.Errorf("%s: %s\n%s", c.name, table.Verdict(), table.Markdown())
		}
		for _, r := range table.Rows {
			key := fmt.Sprintf("%s/%s/%s/%s", c.name, r.Name, r.Experiment.Python, r.Figure)
			percents[key] = int(math.Round(100 * math.Abs(r.Error())))
		}
	}
	checkNoneIsWorse(t, percents)
}

// checkNoneIsWorse notices the loss of a mechanism that only a few figures show, and a mean would hide.
func checkNoneIsWorse(t *testing.T, percents map[string]int) {
	const path, slack = "testdata/errors.yaml", 8
	if *update {
		text, err := yaml.Marshal(percents)
		err = errors.Join(err, os.WriteFile(path, text, 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
	var earlier map[string]int
	text, err := os.ReadFile(path)
	err = errors.Join(err, yaml.Unmarshal(text, &earlier))
	if err != nil {
		t.Fatal(err)
	}
	for key, percent := range percents {
		if percent > earlier[key]+slack {
			t.Errorf("%s: the error was %d%%, and is %d%%; if that is meant, use -update", key, earlier[key], percent)
		}
	}
}

func TestEveryCaseHasAStoredMeasurement(t *testing.T) {
	survey, _ := stored(t)
	samples := map[string]Sample{
		"calibration": survey.Calibration, "held-out": survey.HeldOut, "studied": survey.Studied,
	}
	for file, sample := range samples {
		cases := mustLoad(t, file, "linux", func(Case) bool { return true })
		if len(cases) != len(sample.Cases) {
			t.Fatalf("%s has %d cases, and %d were measured", file, len(cases), len(sample.Cases))
		}
		for i, c := range cases {
			c.Real = sample.Cases[i].Real
			if !reflect.DeepEqual(c, sample.Cases[i]) {
				t.Errorf("%s: %s (%s) has changed since it was measured", file, c.Name, c.Experiment.Python)
			}
		}
	}
}

func TestASurveyIsReadAsItWasWritten(t *testing.T) {
	survey, _ := stored(t)
	var text bytes.Buffer
	if err := survey.Write(&text); err != nil {
		t.Fatal(err)
	}
	if again, err := ReadSurvey(&text); err != nil || !reflect.DeepEqual(again, survey) {
		t.Errorf("it came back changed: %v", err)
	}
}

func TestABadSurveySaysWhatIsWrong(t *testing.T) {
	const experiment = "experiment: {threads: [steps: [io: 1ms]]}"
	for fields, want := range map[string]string{
		"figure: wall_s":                                 "no experiment",
		"figure: speed, " + experiment:                   `no figure "speed"`,
		"figure: ns_per_iteration, " + experiment:        `no figure "ns_per_iteration"`,
		"figure: wall_s, pins: luck, " + experiment:      `no cost is called "luck"`,
		"figure: wall_s, real: [1, 2, 3], " + experiment: "[median, least, most]",
		"figure: wall_s, real: .nan, " + experiment:      "[median, least, most]",
	} {
		_, err := ReadSurvey(strings.NewReader("calibration: {cases: [{" + fields + "}]}"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", fields, err, want)
		}
	}
}
