package fidelity

import (
	"math"
	"slices"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func mustLoad(t *testing.T, file, machine string, keep func(Case) bool) []Case {
	t.Helper()
	cases, err := Load(file, machine)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return !keep(c) })
}

func TestErrorIsToTheMedianOrToAWideRange(t *testing.T) {
	narrow, wide := Measurement{100, 95, 105}, Measurement{100, 50, 200}
	for _, c := range []struct{ got, want float64 }{
		{narrow.Error(104), 0.04}, {wide.Error(190), 0}, {wide.Error(220), 0.1}, {wide.Error(40), -0.2}, {Measurement{}.Error(0), 0},
	} {
		if math.Abs(c.got-c.want) > 1e-9 {
			t.Errorf("error = %v, want %v", c.got, c.want)
		}
	}
}

// A change to the model that spoils a profile's fit fails here. The few figures
// that miss widely, mostly erratic ones, are explained in docs/evidence/model.md.
func TestProfilesFitTheirFigures(t *testing.T) {
	for _, machine := range []string{"linux", "mac-2009"} {
		// The unlocked counter has the most events, and the model's own tests cover it.
		cases := mustLoad(t, machine, machine, func(c Case) bool { return c.Figure != LostShare })
		table, err := Predictor{Seeds: 1, Brief: true}.Compare(t.Context(), Sample{Cases: cases})
		if err != nil {
			t.Fatal(err)
		}
		if mean, worst, misses := table.Errors(); mean > 0.10 || worst > 1 || misses > len(cases)/15 {
			t.Errorf("%s: %s\n%s", machine, table.Verdict(), table.Markdown())
		}
	}
}

func TestFitRecoversAnotherMachinesFigures(t *testing.T) {
	cases := mustLoad(t, "calibration", "linux", func(c Case) bool {
		return c.Experiment.Python == "3.13" && (c.Figure == LatencyP50 || c.Figure == NsPerIteration)
	})
	truth := map[string]spec.Duration{"deep_wake_latency": 40_000, "countdown_3.13": 11_000}
	figures, err := Predictor{Seeds: 1, Costs: truth}.Predict(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	for i, figure := range figures {
		cases[i].Real = Measurement{figure, figure, figure}
	}
	costs, err := Predictor{Seeds: 1}.Fit(t.Context(), cases, 20)
	if err != nil {
		t.Fatal(err)
	}
	before, _ := Sample{Cases: cases}.Compare(t.Context(), nil)
	after, _ := Sample{Cases: cases}.Compare(t.Context(), costs)
	_, worstBefore, _ := before.Errors()
	if _, worst, _ := after.Errors(); worst > 0.06 || worstBefore < 1 {
		t.Errorf("before:\n%s\nafter:\n%s", before.Markdown(), after.Markdown())
	}
}

func TestHeldOutWorkloadsAreNotCalibrated(t *testing.T) {
	all := func(Case) bool { return true }
	fitted := map[string]bool{}
	for _, file := range []string{"calibration", "linux", "studied"} {
		for _, c := range mustLoad(t, file, "linux", all) {
			fitted[string(c.Experiment.YAML())] = true
		}
	}
	names := map[string]bool{}
	for _, c := range mustLoad(t, "held-out", "linux", all) {
		names[c.Name] = true
		if fitted[string(c.Experiment.YAML())] {
			t.Errorf("%s is in a fit", c.Name)
		}
	}
	if len(names) < 10 {
		t.Errorf("%d held-out workloads", len(names))
	}
}

func TestVerifyMeasuresWhatItCanAndSaysWhyNotTheRest(t *testing.T) {
	measurer := Measurer{Runs: 1, PythonBin: spectest.Python(t, "3.13")}
	var cases []Case
	for _, edit := range []string{"seed=1", "python=2.7", "machine=mac-2009", "python=unsafe"} {
		experiment := spectest.Parse(t, `{cores: 1, threads: [{count: 2, steps: [sleep: 50ms]}]}`, edit)
		cases = append(cases, Case{Name: edit, Experiment: experiment, Figure: WallSeconds})
	}
	sample, err := measurer.Measure(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	table, err := sample.Compare(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(table.Rows) != 1 || len(table.LeftOut) != 3 || table.Rows[0].Real.Median < 0.05 || table.Rows[0].Model < 0.05 {
		t.Errorf("%s\nleft out: %q", table.Markdown(), table.LeftOut)
	}
}
