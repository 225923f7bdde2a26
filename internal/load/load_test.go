package load

import (
	"math"
	"reflect"
	"runtime"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// busyBetween is the meter's slow twin: it follows every thread's status.
func busyBetween(whole *trace.Trace, from, to trace.Time) []float64 {
	shares, statuses := make([]float64, whole.Meta.Cores), make([]trace.Status, len(whole.Meta.Threads))
	var last trace.Time
	for i := 0; i < len(whole.Events) && last < to; i++ {
		e := &whole.Events[i]
		for _, status := range statuses {
			if status.Running {
				shares[status.Core] += float64(max(min(e.At, to)-max(last, from), 0)) / float64(to-from)
			}
		}
		last = e.At
		if e.Thread != trace.NoThread {
			statuses[e.Thread].Apply(e)
		}
	}
	return shares
}

func TestMeterIsExact(t *testing.T) {
	for seed := range int64(40) {
		experiment := spectest.Random(seed)
		var whole trace.Trace
		if err := model.Run(t.Context(), experiment, model.Options{MaxEvents: 5000}, &whole); err != nil {
			t.Fatal(err)
		}
		meter := NewMeter(trace.Time(experiment.Duration))
		meter.Describe(whole.Meta)
		if err := meter.Write(whole.Events); err != nil {
			t.Fatal(err)
		}
		var covered trace.Time
		for _, sample := range meter.Samples {
			if sample.From != covered {
				t.Fatalf("seed %d: a gap from %d to %d", seed, covered, sample.From)
			}
			covered = sample.To
			for core, want := range busyBetween(&whole, sample.From, sample.To) {
				if math.Abs(sample.Cores[core]-want) > 1e-9 {
					t.Fatalf("seed %d: %+v, but core %d was busy for %v", seed, sample, core, want)
				}
			}
		}
		if end := whole.Events[len(whole.Events)-1].At; covered != end {
			t.Fatalf("seed %d: the samples reach %d of %d", seed, covered, end)
		}
	}
}

func TestMeterPassesSamplesOn(t *testing.T) {
	meter := NewMeter(0)
	meter.Describe(&trace.Meta{Cores: 2})
	events := append(Events(100, []float64{0.25, 1}), Events(200, []float64{0.5, 0})...)
	if err := meter.Write(append(events, trace.Event{At: 200, Thread: trace.NoThread, Kind: trace.End})); err != nil {
		t.Fatal(err)
	}
	if want := []Sample{{0, 100, []float64{0.25, 1}}, {100, 200, []float64{0.5, 0}}}; !reflect.DeepEqual(meter.Samples, want) {
		t.Errorf("got %v, want %v", meter.Samples, want)
	}
}

func TestHostSeesBusyCore(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("not every build has per-core load elsewhere")
	}
	go func() {
		for t.Context().Err() == nil {
			runtime.Gosched()
		}
	}()
	shares, err := Host(t.Context(), 3*ShortestPeriod)
	total := 0.0
	for _, share := range shares {
		total += share
		if share < 0 || share > 1 {
			t.Errorf("a share of %v", share)
		}
	}
	if err != nil || total == 0 {
		t.Errorf("got %v, %v while a goroutine spins", shares, err)
	}
}
