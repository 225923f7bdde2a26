package model_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

const endlessRun = `
python: "2.7"
duration: 24h
threads:
  - {count: 3, steps: [python: forever]}
  - steps: [{tasks: 20, steps: [{repeat: forever, steps: [io: 1ms]}]}]`

func TestLimitsGiveAValidPartialTrace(t *testing.T) {
	expired, cancel := context.WithTimeout(context.Background(), 0)
	defer cancel()
	for name, c := range map[string]struct {
		ctx     context.Context
		options model.Options
	}{
		"steps":    {context.Background(), model.Options{MaxSteps: 50_000}},
		"events":   {context.Background(), model.Options{MaxEvents: 50_000}},
		"deadline": {expired, model.Options{}},
	} {
		var recorded trace.Trace
		if err := errors.Join(model.Run(c.ctx, spectest.Parse(t, endlessRun), c.options, &recorded), recorded.Validate()); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		within(t, name, len(recorded.Events), 1000, 150_000)
		if ending := (result{Trace: &recorded}).ending(); ending != trace.OverBudget {
			t.Errorf("%s: ending = %v", name, ending)
		}
	}
}

type failingSink struct{ trace.Trace }

var errFull = errors.New("full")

func (*failingSink) Write([]trace.Event) error { return errFull }

func TestAnAbortedRunLeavesNoCoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	ctx, cancel := context.WithCancel(context.Background())
	options := model.Options{Progress: func(float64) { cancel() }}
	if err := model.Run(ctx, spectest.Parse(t, endlessRun), options, &trace.Trace{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error = %v", err)
	}
	if err := model.Run(context.Background(), spectest.Parse(t, endlessRun), model.Options{}, &failingSink{}); !errors.Is(err, errFull) {
		t.Errorf("failing sink: error = %v", err)
	}
	within(t, "goroutines", runtime.NumGoroutine(), 1, before)
}

func TestProgressRisesToOne(t *testing.T) {
	var shares []float64
	options := model.Options{Progress: func(share float64) { shares = append(shares, share) }}
	experiment := spectest.Parse(t, `{python: "2.7", threads: [{count: 2, steps: [{repeat: 10, steps: [countdown: 120000]}]}]}`)
	if err := model.Run(context.Background(), experiment, options, &trace.Trace{}); err != nil {
		t.Fatal(err)
	}
	if !slices.IsSorted(shares) {
		t.Errorf("progress went back: %v", shares)
	}
	within(t, "half way", shares[len(shares)/2], 0.4, 0.6)
	within(t, "at the end", shares[len(shares)-1], 0.99, 1)
}

type discard struct{ kinds [256]int }

func (*discard) Describe(*trace.Meta) {}

func (d *discard) Write(events []trace.Event) error {
	for i := range events {
		d.kinds[events[i].Kind]++
	}
	return nil
}

func BenchmarkModel(b *testing.B) {
	for _, c := range []struct{ name, experiment string }{
		{"tick-2", `{python: "2.7", cores: 2, threads: [{count: 2, steps: [countdown: 5000000]}]}`},
		{"tick-8", `{python: "2.7", cores: 8, threads: [{count: 8, steps: [countdown: 1250000]}]}`},
		{"tick-256", `{python: "2.7", cores: 256, threads: [{count: 256, steps: [countdown: 40000]}]}`},
		{"timed-1000", `{duration: 300ms, threads: [{count: 1000, steps: [python: forever]}]}`},
		{"tasks", `{duration: 1s, threads: [{count: 2, steps: [{tasks: 20, steps: [{repeat: forever, steps: [python: 20us, io: 1ms]}]}]}]}`},
		{
			"pool", `{duration: 2s, cores: 4, arrivals: [{queue: q, rate: 2000}], threads: [{count: 50, steps: [{repeat: forever, ` +
				`steps: [{get: q, steps: [python: exponential 400us, io: exponential 2ms, {lock: a, steps: [sleep: 10us]}]}]}]}, ` +
				`{count: 2, steps: [{repeat: forever, steps: [{native: 1ms, gil: releases}, python: 1ms]}]}]}`,
		},
		{
			"echo", `{duration: 1s, threads: [{steps: [{repeat: forever, steps: [send: a, ` +
				`recv: b]}]}, {process: true, steps: [{repeat: forever, steps: [recv: a, send: b]}]}]}`,
		},
	} {
		b.Run(c.name, func(b *testing.B) {
			experiment, sink := spectest.Parse(b, c.experiment), &discard{}
			for b.Loop() {
				if err := model.Run(context.Background(), experiment, model.Options{}, sink); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(sink.kinds[trace.Acquire]+sink.kinds[trace.Release]+sink.kinds[trace.FailedWake])/b.Elapsed().Seconds(),
				"gil-events/s")
		})
	}
}
