package template

import (
	"testing"

	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func TestEachShowsItsTroubleAndTheFixThatItSuggestsWorks(t *testing.T) {
	latency := func(series string) func(*derive.Figures) float64 {
		return func(f *derive.Figures) float64 { return *f.Series[series].Latency.Value() }
	}
	cases := map[string]struct {
		fix     string
		trouble func(*derive.Figures) float64
	}{
		"thread-pool": {"python=3.14t", latency("requests")},
		"event-loop":  {"threads.executor.process=true", latency("requests")},
		"data-loader": {"threads.loader.process=true", func(f *derive.Figures) float64 { return 1 / f.Threads["trainer"].Turns }},
		"heartbeat":   {"threads.worker.steps[0].steps[2].steps[0].gil=releases", latency("heartbeat")},
	}
	for _, template := range All() {
		if _, hidden := lesson.Find(template.ID); hidden {
			t.Errorf("a lesson has the id %s too", template.ID)
		}
		e := spectest.Parse(t, template.YAML)
		fixed, err := e.With(cases[template.ID].fix)
		if err != nil {
			t.Fatal(template.ID, err)
		}
		var troubles []float64
		for _, variant := range []*spec.Experiment{e, fixed} {
			figures, err := derive.Replay(t.Context(), model.Run, variant)
			if err != nil {
				t.Fatal(template.ID, err)
			}
			troubles = append(troubles, cases[template.ID].trouble(figures))
		}
		if troubles[0] < 1.5*troubles[1] {
			t.Errorf("%s: the fix takes the trouble only from %g to %g", template.ID, troubles[0], troubles[1])
		}
	}
}
